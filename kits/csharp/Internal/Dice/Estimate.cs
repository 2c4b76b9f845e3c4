#nullable enable
using System;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Works out the lowest and highest total of a roll without rolling it.</summary>
    internal sealed class Estimate
    {
        private readonly string text;
        private readonly Func<string, Num?> known;

        private Estimate(string text, Func<string, Num?> known) => (this.text, this.known) = (text, known);

        /// <summary>Null if an unknown variable decides it. Refuses a divisor that spans 0.</summary>
        public static (Num Low, Num High)? Bounds(DiceExpression expression, Func<string, Num?> known)
        {
            try
            {
                return new Estimate(expression.Text, known).Of(expression.Root);
            }
            catch (OverflowException)
            {
                throw new DiceException("The total would be too large a number.", expression.Text, 1, true);
            }
        }

        private static (Num Low, Num High) Spanning(params Num[] values) =>
            (Limits.Check(values.Aggregate(Numbers.Min)), Limits.Check(values.Aggregate(Numbers.Max)));

        private (Num Low, Num High)? Of(Node node)
        {
            var found = node switch
            {
                Constant constant => (constant.Value, constant.Value),
                Variable variable => known(variable.Name) is Num value ? Spanning(value) : null,
                Pool pool => OfPool(pool),
                Labelled labelled => Of(labelled.Inner),
                Sum sum => OfSum(sum),
                Product product => OfProduct(product),
                Call call => OfCall(call),
                _ => OfCounted((Counted)node),
            };
            return found is var (low, high) ? (Limits.Check(low), Limits.Check(high)) : null;
        }

        private (Num Low, Num High)? OfSum(Sum sum)
        {
            (Num Low, Num High)? total = (0, 0);
            foreach (var (sign, node, _) in sum.Addends)
            {
                if (Of(node) is not var (low, high) || total is not var (least, most)) total = null;
                else total = sign > 0 ? (least + low, most + high) : (least - high, most - low);
            }
            return total;
        }

        private (Num Low, Num High)? OfProduct(Product product)
        {
            var left = Of(product.First);
            foreach (var factor in product.Factors)
            {
                var right = Of(factor.Node);
                if (factor.Divides && right is var (low, high) && low <= 0 && high >= 0)
                {
                    string reason = low == high
                        ? "This divides by zero."
                        : "This divides by a roll that can reach zero.";
                    throw new DiceException(reason, text, factor.Column, true);
                }
                left = left is var (a, b) && right is var (c, d)
                    ? Spanning(factor.Apply(a, c), factor.Apply(a, d), factor.Apply(b, c), factor.Apply(b, d))
                    : null;
            }
            return left;
        }

        private (Num Low, Num High)? OfCall(Call call)
        {
            var all = call.Operands.Select(Of).Where(it => it != null).Select(it => it!.Value).ToArray();
            if (all.Length < call.Operands.Length) return null;
            Num Best(Num best, Num later) => call.Prefers(later, best) ? later : best;
            if (call.Chooses) return all.Aggregate((a, b) => (Best(a.Low, b.Low), Best(a.High, b.High)));
            var (low, high) = Spanning(call.Apply(all[0].Low), call.Apply(all[0].High));
            return (call.Name == "abs" && all[0].Low < 0 && all[0].High > 0 ? 0 : low, high);
        }

        private (Num Low, Num High)? OfCounted(Counted counted) =>
            Of(counted.Count) is var (fewest, most)
                ? (OfPool(counted.PoolOf(fewest).Within(Limits.Dice, text)).Low, OfPool(counted.PoolOf(most)).High)
                : null;

        private static (Num Low, Num High) OfPool(Pool pool)
        {
            Num fewest = pool.Count, most = fewest, low = 1, high = pool.Groups.Max(group => group.Sides);
            foreach (var suffix in pool.Suffixes)
            {
                Num Left(Num count) => suffix.Survivors(count).End - suffix.Survivors(count).Start;
                if (suffix.Action == SuffixAction.Reroll) low = Numbers.Max(low, suffix.Number);
                else if (suffix.Action == SuffixAction.Explode) (most, low) = (Limits.Dice, 1);
                else if (suffix.Action == SuffixAction.Open) high *= Limits.Dice;
                else (fewest, most) = (Left(fewest), Left(most));
            }
            var (a, b) = (pool.Score(low), pool.Score(high));
            return (fewest * Numbers.Min(a, b), most * Numbers.Max(a, b));
        }
    }
}
