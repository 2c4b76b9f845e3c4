#nullable enable
using System;
using System.Globalization;
using System.Numerics;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Exact conversions to and from doubles. Those of the base library differ between .NET and Mono.
    /// </summary>
    internal static class Decimals
    {
        private const int LeastExponent = -1074, GreatestExponent = 971;

        /// <summary>The double that is nearest to a fraction, or infinity if it is too large for one.</summary>
        public static double NearestOrInfinity(BigInteger top, BigInteger bottom)
        {
            double sign = top.Sign < 0 == bottom.Sign < 0 ? 1 : -1;
            if (top.IsZero) return sign * 0.0;
            (top, bottom) = (BigInteger.Abs(top), BigInteger.Abs(bottom));
            int first = Math.Max(LeastExponent, BitLength(top) - BitLength(bottom) - 53);
            for (int exponent = first; exponent <= GreatestExponent; exponent++)
            {
                var divisor = bottom << Math.Max(0, exponent);
                long mantissa = (long)RoundedQuotient(top << Math.Max(0, -exponent), divisor);
                if (mantissa > 1L << 53) continue;
                return sign * BitConverter.Int64BitsToDouble(((long)(exponent - LeastExponent) << 52) + mantissa);
            }
            return sign * double.PositiveInfinity;
        }

        public static double Nearest(BigInteger top, BigInteger bottom)
        {
            double nearest = NearestOrInfinity(top, bottom);
            return double.IsInfinity(nearest) ? throw new OverflowException() : nearest;
        }

        /// <summary>Reads digits, which may have a point among them.</summary>
        public static Num Parse(string text)
        {
            var digits = BigInteger.Parse(text.Replace(".", ""), CultureInfo.InvariantCulture);
            int point = text.IndexOf('.');
            return point < 0 ? (Num)digits : (Num)NearestOrInfinity(digits, PowerOfTen(text.Length - point - 1));
        }

        public static string Show(double value)
        {
            if (double.IsNaN(value)) return "nan";
            if (BitConverter.DoubleToInt64Bits(value) < 0) return "-" + Show(Math.Abs(value));
            if (double.IsInfinity(value)) return "inf";
            if (value == 0) return "0.0";
            var (digits, point) = Shortest(value);
            if (point < -3 || point > 16)
            {
                string power = (point - 1).ToString("+00;-00", CultureInfo.InvariantCulture);
                return $"{digits.Insert(1, ".").TrimEnd('.')}e{power}";
            }
            return point > 0
                ? digits.PadRight(point + 1, '0').Insert(point, ".")
                : $"0.{new string('0', -point)}{digits}";
        }

        public static int BitLength(BigInteger value)
        {
            byte[] bytes = value.ToByteArray();
            int length = (bytes.Length - 1) * 8;
            for (int top = bytes[bytes.Length - 1]; top > 0; top >>= 1) length++;
            return length;
        }

        /// <summary>
        /// The fewest digits that read back as the value, and how many of them come before its point.
        /// </summary>
        private static (string Digits, int Point) Shortest(double value)
        {
            long bits = BitConverter.DoubleToInt64Bits(value);
            int biased = Math.Max(1, (int)(bits >> 52));
            var top = new BigInteger(bits - ((biased - 1L) << 52)) << (biased - 1);
            var bottom = BigInteger.One << -LeastExponent;
            for (int last = (int)Math.Floor(Math.Log10(value)) + 1; ; last--)
            {
                var (up, down) = (PowerOfTen(Math.Max(0, last)), PowerOfTen(Math.Max(0, -last)));
                var digits = RoundedQuotient(top * down, bottom * up);
                if (NearestOrInfinity(digits * up, down) != value) continue;
                string text = digits.ToString(CultureInfo.InvariantCulture);
                return (text.TrimEnd('0'), text.Length + last);
            }
        }

        /// <summary>Ties go to the even side.</summary>
        private static BigInteger RoundedQuotient(BigInteger top, BigInteger bottom)
        {
            var quotient = BigInteger.DivRem(top, bottom, out var rest);
            return rest * 2 > bottom || (rest * 2 == bottom && !quotient.IsEven) ? quotient + 1 : quotient;
        }

        private static BigInteger PowerOfTen(int exponent) => BigInteger.Pow(10, exponent);
    }
}
