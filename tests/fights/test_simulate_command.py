"""`simulate` and `diff --simulate`, as a user runs them."""

import json
import os
import signal
import subprocess
import sys

import pytest

from arena import arena, duel, simulate
from support import ROOT, run, write

EVEN = duel({"maxhp": 3, "aim": 50}, {"maxhp": 3, "aim": 50})


def test_the_samples_scenarios_pass():
    figures = simulate(ROOT / "content", runs=300)
    assert len(figures) == 3 and all(each["ok"] and each["expect"] for each in figures.values())


def test_figures_depend_on_the_seed_and_not_on_the_cores_or_the_other_scenarios(tmp_path):
    content = arena(tmp_path, scenarios={"a": EVEN, "b": EVEN})
    command = [sys.executable, "-m", "lootsmith", "simulate", content, "--format", "json", "--runs", "203"]
    on_three = json.loads(subprocess.run([*command, "--jobs", "3"], capture_output=True, check=True).stdout)
    assert simulate(content, "--jobs", 1, runs=203) == on_three
    assert simulate(content, "--scenario", "b", runs=203) == {"b": on_three["b"]}
    assert simulate(content, "--seed", 1, runs=203)["b"]["health"] != on_three["b"]["health"]


@pytest.mark.parametrize("output_format", ["text", "markdown", "json"])
@pytest.mark.parametrize(("most", "code"), [(100, 0), (99, 1)])
def test_a_missed_expectation_fails_and_is_named(tmp_path, output_format, most, code):
    content = arena(tmp_path, scenarios={"duel": duel(expect={"wins": {"max": most}})})
    result = run("simulate", content, "--runs", 5, "--format", output_format)
    assert (result.exit_code, "expects wins of at most 99%, and got 100%" in result.output) == (code, bool(code))


def test_one_fight_is_told_blow_by_blow(tmp_path):
    content = arena(tmp_path, scenarios={"duel": EVEN})
    for outcome, number in simulate(content)["duel"]["firstFights"].items():
        story = run("simulate", content, "--show-fight", number).stdout
        assert ("Rat is down" in story, "Hero is down" in story) == (outcome == "win", outcome == "loss")


def test_a_scenario_in_xml_or_ini_plays_as_in_yaml(tmp_path):
    content = arena(tmp_path, scenarios={"yaml": {**duel({"aim": 50}, {"aim": 50}), "expect": {"wins": {"min": 1}}}})
    member = "<Member><id>{}</id><attributes><aim>50</aim></attributes></Member>".format
    xml = f"<party>{member('hero')}</party><against>{member('rat')}</against><expect><wins><min>1</min></wins></expect>"
    ini = "party.0.id = hero\nparty.0.attributes.aim = 50\nagainst.0.id = rat\nagainst.0.attributes.aim = 50\n"
    write(content, {"scenarios.xml": f'<Scenarios><Scenario id="xml">{xml}</Scenario></Scenarios>'})
    write(content, {"scenarios.ini": f"[ini]\n{ini}expect.wins.min = 1\n"})
    figures = simulate(content)
    assert figures["xml"] == figures["ini"] == figures["yaml"]


def test_names_stay_text_in_markdown(tmp_path):
    content = arena(tmp_path, scenarios={"duel": duel({"name": "<img src=x> | @all"}, name="</summary>[a](b)")})
    report = run("simulate", content, "--runs", 1, "--format", "markdown").stdout
    assert "`<img src=x> | @all`" in report and "`</summary>[a](b)`" in report


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ([], "This game has no scenarios. Write one in scenarios.yaml"),
        (["--party", "hero"], "--party and --against go together"),
        (["--party", "heor", "--against", "rat"], "Did you mean 'hero'?"),
        (["--party", "hero:five", "--against", "rat"], "the level must be a whole number"),
    ],
)
def test_wrong_usage_says_what_to_do(tmp_path, options, advice):
    result = run("simulate", arena(tmp_path), *options)
    assert result.exit_code == 2 and advice in result.stderr


def test_without_a_game_table_it_says_what_to_add(tmp_path):
    result = run("simulate", write(tmp_path, {"items.yaml": "a: {name: A}"}))
    assert result.exit_code == 2 and '[game]\nhealth = "hp"' in result.stderr


def test_a_projects_own_scenarios_stay_its_own(tmp_path):
    content = arena(tmp_path, scenarios={"siege": {"map": "castle"}})
    write(content, {"lootsmith.toml": (content / "lootsmith.toml").read_text() + "[kinds.scenarios]\n"})
    assert "a kind of its own" in run("simulate", content).stderr
    assert simulate(content, "--party", "hero", "--against", "rat")["hero vs rat"]["wins"] == 100


@pytest.mark.skipif(os.name != "posix", reason="needs process groups and signals")
def test_a_long_run_shows_progress_and_stops_at_ctrl_c(tmp_path):
    command = [
        sys.executable,
        "-m",
        "lootsmith",
        "simulate",
        arena(tmp_path, scenarios={"a": EVEN}),
        "--runs",
        "999999",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        assert process.stderr.readline().startswith("Playing fights")
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)  # The pipes close only once every worker has gone.
    assert (process.returncode, output, "Traceback" in errors) == (1, "", False)


def moves(old, new):
    return json.loads(run("diff", old, new, "--simulate", "--runs", 300, "--format", "json").stdout)["scenarios"]


@pytest.mark.parametrize("is_built", [False, True])
def test_diff_marks_only_what_moved_beyond_chance(tmp_path, is_built):
    scenarios = {"easier": {**EVEN, "against": "bat"}, "same": EVEN}
    old = arena(tmp_path / "old", scenarios=scenarios, monsters={"bat": {"name": "Bat", "attributes": {"maxhp": 2}}})
    if is_built:
        assert run("build", old, "-o", tmp_path / "build", "--no-docs").exit_code == 0
        old = tmp_path / "build"
    dice_drawn_anew = 'initiative = "1d2 * 0"'
    new = arena(
        tmp_path / "new", dice_drawn_anew, scenarios={**scenarios, "added": EVEN}, monsters={"bat": {"name": "Bat"}}
    )
    found = moves(old, new)
    assert "wins" in found["easier"]["moved"] and found["added"]["old"] is None
    assert found["same"]["moved"] == [] and found["same"]["old"] != found["same"]["new"]


def test_removing_a_scenario_breaks_no_save(tmp_path):
    old, new = arena(tmp_path / "old", scenarios={"a": EVEN}), arena(tmp_path / "new")
    assert run("diff", old, new, "--fail-on-removed").exit_code == 0


def test_diff_has_a_row_for_a_scenario_that_cannot_be_played(tmp_path):
    crowd, lost = duel({}, {"quantity": 300}), {"party": "hero", "against": "nobody"}
    old = arena(tmp_path / "old", scenarios={"mended": lost, "tougher": duel({"maxhp": 3}, {"maxhp": 2})})
    scenarios = {"crowd": crowd, "lost": lost, "mended": EVEN, "tougher": duel({"maxhp": 3}, {"maxhp": 4})}
    result = run("diff", old, arena(tmp_path / "new", scenarios=scenarios), "--simulate", "--runs", 30)
    assert result.exit_code == 0 and result.stdout.count("(see below)") == 3 and "100% → 0%" in result.stdout
    assert "301 creatures" in result.stdout and "In the old version, 'mended' names a creature" in result.stdout


def test_an_empty_encounter_is_no_win(tmp_path):
    content = arena(tmp_path, encounters={"lull": {"name": "Lull", "monsters": []}})
    result = run("simulate", content, "--party", "hero", "--against", "lull")
    assert result.exit_code == 2 and "nobody to fight" in result.stderr
