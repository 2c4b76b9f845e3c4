#nullable enable
using System;
using System.Linq;

namespace LootsmithKit.Internal
{
    internal static class Limits
    {
        public const int Dice = 10_000, Length = 1_000, Depth = 50, Suffixes = 10;
        public const string TooManyDice = "A roll may throw at most 10,000 dice, explosions included.";

        // Any total must fit a double, since damage is worked out in doubles.
        private static readonly Num Largest = 1e300;

        public static bool IsUsable(Num value) => value.Abs() < Largest;

        public static Num Check(Num value) => IsUsable(value) ? value : throw new OverflowException();
    }

    /// <summary>The tree that dice notation parses to.</summary>
    internal abstract class Node { }

    internal sealed class Constant : Node
    {
        public readonly Num Value;

        public Constant(Num value) => Value = value;
    }

    internal sealed class Variable : Node
    {
        /// <summary>Before a name that is read from the target.</summary>
        public const string Target = "target.";

        public readonly string Name;
        public readonly int Column;

        public Variable(string name, int column) => (Name, Column) = (name, column);
    }

    internal sealed class Labelled : Node
    {
        public readonly Node Inner;
        public readonly string Label;

        public Labelled(Node inner, string label) => (Inner, Label) = (inner, label);
    }

    internal sealed class Sum : Node
    {
        public readonly (int Sign, Node Node, string Text)[] Addends;

        public Sum(params (int, Node, string)[] addends) => Addends = addends;
    }

    internal sealed class Product : Node
    {
        public readonly Node First;
        public readonly Factor[] Factors;

        public Product(Node first, Factor[] factors) => (First, Factors) = (first, factors);
    }

    internal sealed class Factor
    {
        public readonly Node Node;
        public readonly int Column;
        public readonly bool Divides;
        private readonly bool keepsFraction;

        public Factor(Node node, int column, bool divides, bool exact) =>
            (Node, Column, Divides, keepsFraction) = (node, column, divides, exact);

        public Num Apply(Num left, Num right) =>
            !Divides ? left * right : keepsFraction ? (left / right).Snap() : left.FloorDivide(right);
    }

    internal sealed class Call : Node
    {
        public const string Names = "min, max, abs, round, floor, ceil";

        public readonly string Name;
        public readonly Sum[] Operands;

        /// <summary>Whether it picks among several numbers. Any other takes one.</summary>
        public readonly bool Chooses;

        public Call(string name, Sum[] operands) =>
            (Name, Operands, Chooses) = (name, operands, name is "min" or "max");

        /// <summary>For min and max, whether a later value takes the place of the best so far.</summary>
        public bool Prefers(Num later, Num best) => Name == "min" ? later < best : later > best;

        public Num Apply(Num value) => Name switch
        {
            "abs" => value.Abs(),
            "round" => value.Snap().RoundHalfUp(),
            "floor" => value.RoundDown(),
            _ => value.RoundUp(),
        };
    }

    /// <summary>Dice whose number is a formula, as in (LVL/2)d6.</summary>
    internal sealed class Counted : Node
    {
        public readonly Node Count;
        private readonly Pool one;

        public Counted(Node count, Pool one) => (Count, this.one) = (count, one);

        public Pool PoolOf(Num count)
        {
            var group = (Numbers.Max(0, count.RoundDown()), one.Groups[0].Sides);
            return new Pool(new[] { group }, one.Suffixes, one.Success, one.Glitch, one.Column);
        }
    }

    /// <summary>Dice rolled together. Their total is a sum, unless a threshold makes it a count.</summary>
    internal sealed class Pool : Node
    {
        public readonly (Num Count, Num Sides)[] Groups;
        public readonly Suffix[] Suffixes;
        public readonly Num? Success, Glitch;
        public readonly int Column;

        public Pool((Num, Num)[] groups, Suffix[] suffixes, Num? success, Num? glitch, int column) =>
            (Groups, Suffixes, Success, Glitch, Column) = (groups, suffixes, success, glitch, column);

        public Num Count => Groups.Select(group => group.Count).Sum();

        /// <summary>The dice that it may throw. Explosions count ten standard deviations above their mean.</summary>
        public Num DiceNeeded()
        {
            if (Count > Limits.Dice || !Suffixes.Any(suffix => suffix.Explodes)) return Count;
            var extra = Groups.Select(group => group.Count / (group.Sides - 1)).Sum();
            return Count + extra + 10 * Math.Sqrt(2 * (double)extra);
        }

        public Pool Within(int allowance, string text) =>
            DiceNeeded() > allowance ? throw new DiceException(Limits.TooManyDice, text, Column, true) : this;

        /// <summary>What one kept die adds to the total.</summary>
        public Num Score(Num face) =>
            Success is Num least ? (face >= least ? 1 : 0) : Glitch is Num most ? (face <= most ? 1 : 0) : face;
    }

    internal enum SuffixAction { Highest, Lowest, DropHighest, DropLowest, Reroll, Explode, Open }

    internal sealed class Suffix
    {
        public readonly SuffixAction Action;
        public readonly Num Number;

        public Suffix(SuffixAction action, Num number) => (Action, Number) = (action, number);

        public bool Explodes => Action is SuffixAction.Explode or SuffixAction.Open;

        /// <summary>Which of so many dice, sorted from low to high, a keep or a drop leaves.</summary>
        public (Num Start, Num End) Survivors(Num count)
        {
            var number = Numbers.Min(Number, count);
            return Action switch
            {
                SuffixAction.Highest => (count - number, count),
                SuffixAction.Lowest => (0, number),
                SuffixAction.DropLowest => (number, count),
                _ => (0, count - number),
            };
        }
    }
}
