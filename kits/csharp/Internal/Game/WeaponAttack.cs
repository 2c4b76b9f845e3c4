#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>An attack with the weapon in hand, by the project's [game.attack].</summary>
    internal sealed class WeaponAttack
    {
        private readonly Scene scene;
        private readonly Sheet user, target;
        private readonly double? distance;
        private readonly AttackResult result;
        private readonly List<Landing> landings = new();

        public WeaponAttack(Creature user, Creature target, Rng rng, double? distance)
        {
            (this.user, this.target, this.distance) = (user.Sheet, target.Sheet, distance);
            (scene, result) =
                (new Scene(user.Sheet.Content, rng, user.Sheet, target.Sheet), new AttackResult(user, target));
        }

        private Language Words => scene.Content.Words;

        public AttackResult Resolve()
        {
            var mark = scene.Rng.Mark;
            try
            {
                Plan();
            }
            catch (LootsmithException error)
            {
                scene.Rng.Mark = mark;
                var code = (error as RefusalException)?.Code ?? Refusal.Impossible;
                return new AttackResult(result.User, result.Target) { Refused = code, Reason = error.Message };
            }
            Commit();
            return result;
        }

        /// <summary>Rolls everything, and changes nothing else.</summary>
        private void Plan()
        {
            result.Seconds = TimeTaken();
            if (target.IsDown)
            {
                throw new RefusalException(Refusal.TargetDown, Words.Say("{who} is down.", ("who", target.Name)));
            }
            var uses = WeaponEffects();
            if (!Array.TrueForAll(uses, Reaches) && !uses.Any(use => use.Percent > 0 && Strikes(use)))
            {
                throw new RefusalException(Refusal.Range, Words.Say("{name} is out of range.", ("name", target.Name)));
            }
            Ammunition(uses);

            var drawn = Draw(uses);
            var rolls = new HitRolls(scene, drawn);
            var blows = new Blow?[drawn.Length];
            for (int i = 0; i < drawn.Length; i++) blows[i] = Strikes(drawn[i]) ? rolls.BlowOf(drawn[i].Effect) : null;
            foreach (var blow in Array.Exists(drawn, Strikes) ? blows : new[] { rolls.BlowOf(null) })
            {
                result.Hit |= blow != null;
                result.Critical |= blow?.IsCritical == true;
            }
            for (int i = 0; i < drawn.Length && result.Hit; i++)
            {
                if (blows[i] is { } blow)
                {
                    landings.Add(new Landing(drawn[i], scene, blow));
                }
                else if (drawn[i].FallsOnUser && Reaches(drawn[i]))
                {
                    landings.Add(new Landing(drawn[i], new Scene(scene.Content, scene.Rng, user, user), Blow.None));
                }
            }
            (result.Roll, result.Spent) = (rolls.Roll, Ammunition(drawn));
        }

        private void Commit()
        {
            Sheet? userAfter = null, targetAfter = null;
            Num? damage = null, healing = null;
            var outcomes = new Outcome[landings.Count];
            for (int i = 0; i < result.Spent.Count; i++)
            {
                Inventory.SpendOne(userAfter ??= user.Draft(scene.Rng), result.Spent[i]);
            }
            for (int i = 0; i < outcomes.Length; i++)
            {
                var landing = landings[i];
                if (landing.Use.FallsOnUser) landing.Land(userAfter ??= user.Draft(scene.Rng));
                else landing.Land(targetAfter ??= target.Draft(scene.Rng));
                outcomes[i] = new Outcome(landing);
                if (landing.IsCoating || landing.Ticks) continue;
                if (landing.Use.Effect.Type == "damage") damage = (damage ?? 0) + (landing.Amount ?? 0);
                if (landing.Use.Effect.Type == "healing") healing = (healing ?? 0) + (landing.Amount ?? 0);
            }
            (result.Outcomes, result.Amount) = (outcomes, (double)(damage ?? healing ?? 0));
            if (userAfter != null) result.User = new Creature(userAfter);
            if (targetAfter != null) result.Target = new Creature(targetAfter);
        }

        /// <summary>Throws if the user cannot act.</summary>
        private double TimeTaken()
        {
            if (user.IsDown) throw new RefusalException(Refusal.Down, Words.Say("{who} is down.", ("who", user.Name)));
            if (user.Effects.Blocking("attacks") is { } condition)
            {
                throw new RefusalException(Refusal.Blocked, Words.Say(
                    "{name} stops {who} from using {actions}.",
                    ("name", Words.Name("effects", condition.Id)),
                    ("who", user.Name),
                    ("actions", Words.Say("attacks"))));
            }
            if (user.Declared.Seconds is not { } seconds) return 0;
            return Math.Max(0, (double)new Scene(scene.Content, scene.Rng, user).Amount(seconds, exact: true));
        }

        /// <summary>The weapon's own, and those that have been put on it.</summary>
        private Use[] WeaponEffects()
        {
            var uses = user.Weapon.Uses.Length > 0 ? user.Weapon.Uses : user.Declared.Unarmed;
            if (uses.Length == 0)
            {
                throw new RefusalException(Refusal.Missing, Words.Say("{who} holds no weapon.", ("who", user.Name)));
            }
            foreach (var active in user.Effects.Counting)
            {
                if (active.Weapon == null || active.Weapon != user.Weapon.Id) continue;
                // These were about putting it on.
                var row = active.Row.Without("target", "range", "group", "percent", "uses");
                uses = uses.Append(new Use(row, scene.Content)).ToArray();
            }
            return uses;
        }

        /// <summary>
        /// Every effect that is certain, and one draw among the others. What their percents leave over is "none".
        /// </summary>
        private Use[] Draw(Use[] uses)
        {
            if (Array.TrueForAll(uses, use => use.Percent >= 100)) return uses;
            var certain = uses.Where(use => use.Percent >= 100);
            var others = uses.Where(use => use.Percent > 0 && use.Percent < 100).ToList();
            if (others.Count == 0) return certain.ToArray();
            var weights = others.Select(use => use.Percent);
            var drawn = scene.Rng.Choices(
                others.Append<Use?>(null).ToList(), weights.Append(Numbers.Max(0, 100 - weights.Sum())));
            return certain.Concat(drawn.OfType<Use>()).ToArray();
        }

        private bool Strikes(Use use) => !use.FallsOnUser && Reaches(use);

        private bool Reaches(Use use) =>
            use.IsForWeapon ? user.Weapon.Id != null : use.Reach == null || (distance ?? StraightLine()) <= use.Reach;

        private double StraightLine()
        {
            var x = user.Fields.Number("x") - target.Fields.Number("x");
            var y = user.Fields.Number("y") - target.Fields.Number("y");
            return Math.Sqrt((double)(x * x + y * y ?? 0));
        }

        /// <summary>What these effects spend. Two that name the same thing spend one between them.</summary>
        private string[] Ammunition(Use[] uses)
        {
            if (Array.TrueForAll(uses, use => use.Ammunition.Length == 0)) return Array.Empty<string>();
            return uses.Where(use => use.Percent > 0 && use.Ammunition.Length > 0).Select(Carried).Distinct().ToArray();
        }

        private string Carried(Use use)
        {
            if (use.Ammunition.FirstOrDefault(id => Inventory.Count(user, id) > 0) is string carried) return carried;
            string names = Words.Either(use.Ammunition.Select(id => Words.Name("items", id)));
            throw new RefusalException(
                Refusal.Ammunition, Words.Say("{who} has no {name}.", ("who", user.Name), ("name", names)));
        }
    }
}
