#nullable enable
using System;
using System.Collections.Generic;

namespace LootsmithKit.Internal
{
    /// <summary>Rolls a parsed expression once.</summary>
    internal sealed class Roller
    {
        private readonly DiceExpression expression;
        private readonly Rng rng;
        private readonly Num?[] values;
        private Thrower? thrower;
        private int glitches; // 1 for a glitch, and 2 for a critical one.

        /// <summary>The values are in the order of the expression's variables.</summary>
        public Roller(DiceExpression expression, Rng rng, Num?[] values) =>
            (this.expression, this.rng, this.values) = (expression, rng, values);

        private Thrower Thrower => thrower ??= new Thrower(rng, expression.Text);

        private int Thrown => thrower?.Dice.Count ?? 0;

        public Roll Run()
        {
            try
            {
                return RollTerms();
            }
            catch (OverflowException)
            {
                throw new DiceException("The total is too large a number.", expression.Text, 1, true);
            }
        }

        private Roll RollTerms()
        {
            List<RollTerm>? terms = null;
            Num total = 0, modifier = 0;
            Parts? typed = null;
            foreach (var (sign, node, text) in expression.Root.Addends)
            {
                int first = Thrown;
                var signed = Evaluate(node, out var parts);
                if (sign < 0) signed = -signed;
                total += signed;
                typed = Parts.Merge(typed, parts, sign);
                if (Thrown > first) (terms ??= new()).Add(TermOf(sign > 0 ? text : "-" + text, first, signed));
                else modifier += signed;
            }
            Limits.Check(total);
            if (typed != null && total - typed.Total != 0) typed.Plus(Parts.Untyped, total - typed.Total);
            return new Roll(expression.Text, terms, modifier, total, typed, glitches);
        }

        private RollTerm TermOf(string text, int first, Num total)
        {
            var (faces, kept) = (new Num[Thrown - first], new bool[Thrown - first]);
            for (int i = 0; i < faces.Length; i++)
            {
                (faces[i], kept[i]) = (Thrower.Dice[first + i].Face, Thrower.Dice[first + i].IsKept);
            }
            return new RollTerm(text, faces, kept, total);
        }

        /// <summary>
        /// Also gives the parts of the number that have a damage type. What those leave over is untyped.
        /// </summary>
        private Num Evaluate(Node node, out Parts? typed)
        {
            typed = null;
            return node switch
            {
                Constant constant => constant.Value,
                Variable variable => ValueOf(variable),
                Pool pool => RollPool(pool),
                Sum sum => RollSum(sum, out typed),
                Product product => RollProduct(product, out typed),
                Call call => call.Chooses ? Choose(call, out typed) : RollCall(call, out typed),
                Labelled labelled => RollLabelled(labelled, out typed),
                _ => RollCounted((Counted)node),
            };
        }

        private Num ValueOf(Variable variable)
        {
            var value = values[Array.IndexOf(expression.Names, variable.Name)];
            if (value is Num number && Limits.IsUsable(number)) return number;
            string problem = value == null ? "has no value" : $"is {value}, not a usable number";
            throw new DiceException($"The variable {variable.Name} {problem}.", expression.Text, variable.Column);
        }

        private Num RollCounted(Counted counted) =>
            RollPool(counted.PoolOf(Evaluate(counted.Count, out _)).Within(Thrower.Allowance, expression.Text));

        private Num RollPool(Pool pool)
        {
            Num total = 0;
            int first = Thrown, counted = 0, low = 0;
            Thrower.Throw(pool);
            for (int i = first; i < Thrown; i++)
            {
                var die = Thrower.Dice[i];
                if (!die.IsKept) continue;
                total += pool.Score(die.Face);
                counted++;
                if (die.Face <= pool.Glitch) low++;
            }
            if (low > 0) glitches = Math.Max(glitches, low * 2 > counted ? 2 : 1);
            return total;
        }

        private Num RollLabelled(Labelled labelled, out Parts? typed)
        {
            var total = Evaluate(labelled.Inner, out typed);
            typed ??= new Parts();
            typed.Plus(labelled.Label, total - typed.Total);
            return total;
        }

        private Num RollSum(Sum sum, out Parts? typed)
        {
            Num total = 0;
            typed = null;
            foreach (var (sign, node, _) in sum.Addends)
            {
                var value = Evaluate(node, out var parts);
                total += sign > 0 ? value : -value;
                typed = Parts.Merge(typed, parts, sign);
            }
            return total;
        }

        private Num RollProduct(Product product, out Parts? typed)
        {
            var total = Evaluate(product.First, out typed);
            foreach (var factor in product.Factors)
            {
                var other = Evaluate(factor.Node, out var parts);
                if (!factor.Divides)
                {
                    typed = typed != null ? Scaled(typed, other) : parts != null ? Scaled(parts, total) : null;
                }
                else if (other == 0)
                {
                    throw new DiceException("This divides by zero.", expression.Text, factor.Column, true);
                }
                else if (typed != null) typed = Divided(typed, factor, other);
                total = Limits.Check(factor.Apply(total, other));
            }
            return total;
        }

        private Num RollCall(Call call, out Parts? typed)
        {
            var total = RollSum(call.Operands[0], out typed);
            var result = call.Apply(total);
            typed = total != 0 ? typed?.Map(part => part * result / total) : null;
            return result;
        }

        /// <summary>The dice of an operand that loses are not kept.</summary>
        private Num Choose(Call call, out Parts? typed)
        {
            int start = Thrown;
            var best = RollSum(call.Operands[0], out typed);
            for (int i = 1; i < call.Operands.Length; i++)
            {
                int middle = Thrown;
                var value = RollSum(call.Operands[i], out var parts);
                bool wins = call.Prefers(value, best);
                for (int die = wins ? start : middle; die < (wins ? middle : Thrown); die++)
                {
                    Thrower.Dice[die].IsKept = false;
                }
                if (wins) (best, typed) = (value, parts);
            }
            return best;
        }

        private static Parts Scaled(Parts parts, Num by) => parts.Map(part => part * by);

        /// <summary>
        /// Rounds the running sum, not each part, so that the parts still add up to the rounded whole.
        /// </summary>
        private static Parts Divided(Parts parts, Factor factor, Num divisor)
        {
            var quotients = new Parts();
            Num running = 0;
            foreach (var (type, part) in parts)
            {
                quotients[type] = factor.Apply(running += part, divisor) - quotients.Total;
            }
            return quotients;
        }
    }
}
