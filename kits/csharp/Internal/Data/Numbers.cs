#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Rounding that gives the answer a designer expects, although doubles are a hair off.</summary>
    internal static class Numbers
    {
        public static readonly Num Infinity = double.PositiveInfinity;
        private const double Hair = 1e-9;

        public static Num Min(Num a, Num b) => b < a ? b : a;

        public static Num Max(Num a, Num b) => b > a ? b : a;

        public static Num Clamp(this Num value, Num low, Num high) => Min(Max(value, low), high);

        public static Num Abs(this Num value) => !value.IsWhole ? Math.Abs((double)value) : value < 0 ? -value : value;

        /// <summary>The short decimal that a result is within a hair of, if there is one: 10 * 1.1 is 11.</summary>
        public static Num Snap(this Num value)
        {
            if (value.IsWhole) return value;
            double rounded = Math.Round((double)value * 1e6) / 1e6;
            return (Math.Abs(rounded - (double)value) < Hair ? rounded : value).Tidy();
        }

        public static Num Truncate(this Num value) => value < 0 ? -(-value).Floor() : value.Floor();

        public static Num RoundDown(this Num value) => value.Snap().Floor();

        public static Num RoundUp(this Num value) => -(-value.Snap()).Floor();

        /// <summary>Ties go toward +infinity.</summary>
        public static Num RoundHalfUp(this Num value) => value.Floor() + (value - value.Floor() >= 0.5 ? 1 : 0);

        public static Num Sum(this IEnumerable<Num> values) =>
            values.Aggregate((Num)0, (total, value) => total + value);

        /// <summary>
        /// The sum with one rounding, so that the order does not matter. This is Shewchuk's algorithm.
        /// </summary>
        public static double PreciseSum(this IEnumerable<Num> values)
        {
            var partials = new List<double>();
            foreach (var value in values)
            {
                double running = (double)value;
                for (int i = 0; i < partials.Count; i++) (running, partials[i]) = SumAndError(running, partials[i]);
                partials.RemoveAll(partial => partial == 0);
                partials.Add(running);
            }
            double total = 0, error = 0;
            int left = partials.Count;
            while (error == 0 && left > 0) (total, error) = SumAndError(total, partials[--left]);
            bool breaksTie = left > 0 && error < 0 == partials[left - 1] < 0;
            return breaksTie && total + error * 2 - total == error * 2 ? total + error * 2 : total;
        }

        private static (double Sum, double Error) SumAndError(double a, double b) =>
            (a + b, Math.Abs(a) < Math.Abs(b) ? a - (a + b - b) : b - (a + b - a));
    }
}
