#nullable enable
using System;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Plays one effect on one target, in two steps: all that is rolled, and then all that changes. Rolling can fail,
    /// as by
    /// dividing by a stat that is 0. So an action rolls all of its effects first, and can still refuse.
    /// </summary>
    internal sealed class Landing
    {
        public readonly Use Use;
        public readonly Roll? Roll;
        public readonly Change[] Changes = Array.Empty<Change>();
        public readonly bool Saved, Negated, Critical, Ticks;

        /// <summary>Damage has its final amount.</summary>
        public readonly Num? Amount;

        /// <summary>Whether it is put on the user's weapon, to happen when that hits.</summary>
        public readonly bool IsCoating;

        /// <summary>
        /// From the effect's amount on: a critical, the damage formula, a saving throw and resistance.
        /// </summary>
        public Landing(Use use, Scene scene, Blow blow, bool isHeld = false, bool maySave = true)
        {
            var effect = use.Effect;
            var rolled = use.RollAmount(scene, out Roll);
            (Use, Amount, IsCoating) =
                (use, rolled, use.IsForWeapon && scene.User.Weapon.Id != null && effect.Type != "bonus");
            if (IsCoating) return;

            bool ticks = use.Ticks(isHeld);
            Damage? damage = effect.Type == "damage" && !ticks
                ? new Damage((rolled ?? 0) * blow.Multiplier, Roll, effect.DamageType)
                    .Through(effect.Damage ?? blow.Damage, scene)
                : null;
            string? save = maySave ? ThrowSave(use, scene) : null;
            (Saved, Negated) = (save != null, save == "negate");
            if (Negated)
            {
                if (damage != null || rolled != null) Amount = 0;
                return;
            }

            if (damage is { } full)
            {
                (Amount, Critical) =
                    ((Saved ? full.Halved() : full).Dealt(scene.Target, use.CanBeResisted), blow.IsCritical);
            }
            else if (ticks)
            {
                (Amount, Roll, Ticks) = (Saved ? UsualAmount(use, scene) / 2 : UsualAmount(use, scene), null, true);
            }
            else if (Saved && rolled is Num amount)
            {
                Amount = amount.IsWhole ? (amount / 2).Truncate() : amount / 2;
            }
            Changes = ChangesOf(effect, damage != null || ticks ? rolled : Amount, scene);
            if (ticks) DemandStatsForTicks(use, scene);
        }

        /// <summary>An effect's bonus and its modifiers.</summary>
        public static Change[] ChangesOf(EffectRule effect, Num? amount, Scene scene)
        {
            bool hasBonus = effect.Type == "bonus" && effect.Stat != null && amount != null;
            if (!hasBonus && effect.Modifiers.Length == 0) return Array.Empty<Change>();
            var changes = Change.Planned(effect.Modifiers, scene.Giving(Formula.Amount, amount ?? 0), exact: true);
            if (hasBonus)
            {
                changes = changes.Prepend(
                    new Change(Fields.Empty.With("propertyKey", effect.Stat).With("operation", "inc"), amount!));
            }
            return Change.Workable(changes, scene.Target);
        }

        /// <summary>
        /// The target is a draft. The source is the game's name for it, and the holding is what it lasts with.
        /// </summary>
        public void Land(Sheet target, string? source = null, string? holding = null)
        {
            var effect = Use.Effect;
            bool isHeld = source != null || holding != null;
            if (Negated || (target.IsDown && !isHeld && !effect.Revives && effect.Type != "custom")) return;
            if (!IsCoating)
            {
                if (effect.Removes.Length > 0)
                {
                    target.EndWhere(active => active.IsCurable && Use.Effect.Removes.Contains(active.Id));
                }
                if (effect.ChangesHealth && !Ticks && holding == null) ChangeHealth(target);
                if (effect.Revives && holding == null && target.IsDown) target.Add(target.Declared.Health.Path, 1);
            }
            bool isDone = effect.ChangesHealth && !Ticks && Changes.Length == 0 && holding == null
                && effect.Blocks.Length == 0;
            if (IsCoating || (!isDone && Use.Stays(isHeld)))
            {
                target.Start(new ActiveEffect(Use, Changes)
                {
                    Amount = Amount,
                    Saved = Saved,
                    Ticks = Ticks,
                    Seconds = holding == null ? Use.Seconds : null,
                    Source = source,
                    Holding = holding,
                    Weapon = IsCoating ? target.Weapon.Id ?? "" : null,
                });
            }
            else if (Changes.Length > 0)
            {
                try
                {
                    Change.Make(Changes, target);
                }
                catch (LootsmithException error) when (error.HasNoAnswer)
                {
                    // Each had an answer, but together they overflow.
                }
            }
        }

        /// <summary>Or the attribute that the effect names in its place.</summary>
        private void ChangeHealth(Sheet target)
        {
            string health = target.Declared.Health.Path, path = Use.Effect.Stat ?? health;
            var amount = Amount ?? 0;
            if (Use.Effect.Type != "damage")
            {
                if (Use.Effect.Revives || !target.IsDown) target.Add(path, Numbers.Max(0, amount));
            }
            else if (!target.IsDown)
            {
                target.Add(path, -amount);
                if (amount > 0 && path == health)
                {
                    target.EndWhere(active => active.Use.Effect.EndsOnDamage && active.IsCurable);
                }
            }
        }

        /// <summary>
        /// Makes the target's saving throw: d20 plus its attribute. Gives the saveEffect if it passes.
        /// </summary>
        private static string? ThrowSave(Use use, Scene scene)
        {
            if (use.Row["savingThrows"] is not Fields save || save.Flag("allowed") == false || use.IsForWeapon)
            {
                return null;
            }
            if (Formula.Of(save["value"]) is not { } formula) return null;
            Num needed = scene.Amount(formula), die = scene.Rng.Between(1, 20);
            var rating = scene.Target.ValueAt(Declarations.PathTo(save.Text("attribute") ?? "")) as Num? ?? 0;
            return die + rating >= needed ? save.Text("saveEffect") ?? "negate" : null;
        }

        /// <summary>
        /// What "strongest" compares ticks by, so that a lucky roll cannot put a weak poison over a strong one.
        /// </summary>
        private static Num UsualAmount(Use use, Scene scene)
        {
            var ranges = use.Ends.Select(scene.Foresee).Where(it => it != null).Select(it => it!.Value).ToList();
            return ranges.Count == 0 ? 0 : (ranges.Min(range => range.Low) + ranges.Max(range => range.High)) / 2;
        }

        /// <summary>
        /// A tick reads its user's stats as they were when it began, so it cannot begin without them.
        /// </summary>
        private static void DemandStatsForTicks(Use use, Scene scene)
        {
            var names = use.Ends.Append(use.Effect.Damage).OfType<Formula>().SelectMany(formula => formula.Names);
            foreach (string name in names.OrderBy(name => name, StringComparer.Ordinal))
            {
                if (name != Formula.Amount && !name.StartsWith(Variable.Target, StringComparison.Ordinal))
                {
                    scene.Value(name);
                }
            }
        }
    }
}
