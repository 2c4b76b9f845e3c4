#nullable enable
using System;
using System.Globalization;
using System.Numerics;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>
    /// A number as the rules define it. Whole numbers are exact at any size, and a decimal makes a result a double.
    /// Cast it to get an int, a long or a double.
    /// </summary>
    public readonly partial struct Num : IEquatable<Num>, IComparable<Num>, IFormattable
    {
        private const long MaxExact = 1L << 53;
        private static readonly object DecimalMark = new();

        // With no form, the bits are a long. With the mark they are a double. Otherwise the form is a BigInteger.
        private readonly object? form;
        private readonly long bits;

        private Num(object? form, long bits) => (this.form, this.bits) = (form, bits);

        /// <summary>False for a decimal, even one such as 2.0.</summary>
        public bool IsWhole => form != DecimalMark;

        private bool FitsDouble => form == null ? bits > -MaxExact && bits < MaxExact : !IsWhole;

        public static implicit operator Num(long value) => new(null, value);

        public static implicit operator Num(double value) => new(DecimalMark, BitConverter.DoubleToInt64Bits(value));

        public static implicit operator Num(BigInteger value) =>
            value >= long.MinValue && value <= long.MaxValue ? new Num(null, (long)value) : new Num(value, 0);

        public static explicit operator double(Num value) => value.form switch
        {
            null => value.bits,
            BigInteger large => Decimals.Nearest(large, 1),
            _ => BitConverter.Int64BitsToDouble(value.bits),
        };

        public static explicit operator BigInteger(Num value) => value.form switch
        {
            null => value.bits,
            BigInteger large => large,
            _ => new BigInteger((double)value),
        };

        public static explicit operator long(Num value) => value.form == null ? value.bits : (long)(BigInteger)value;

        public static explicit operator int(Num value) => checked((int)(long)value);

        public static Num operator +(Num a, Num b)
        {
            long sum = unchecked(a.bits + b.bits);
            if (a.form == null && b.form == null && ((a.bits ^ sum) & (b.bits ^ sum)) >= 0) return sum;
            if (a.IsWhole && b.IsWhole) return (BigInteger)a + (BigInteger)b;
            return (double)a + (double)b;
        }

        public static Num operator -(Num value)
        {
            if (value.form == null && value.bits != long.MinValue) return -value.bits;
            if (value.IsWhole) return -(BigInteger)value;
            return -(double)value;
        }

        public static Num operator -(Num a, Num b) => a + -b;

        public static Num operator *(Num a, Num b)
        {
            if (!a.IsWhole || !b.IsWhole) return (double)a * (double)b;
            if (a.form == null && b.form == null && Math.Abs((double)a.bits * b.bits) < MaxExact)
            {
                return a.bits * b.bits;
            }
            return (BigInteger)a * (BigInteger)b;
        }

        /// <summary>Always a decimal: the double that is nearest to the quotient.</summary>
        public static Num operator /(Num a, Num b) =>
            !a.IsWhole || !b.IsWhole || (a.FitsDouble && b.FitsDouble)
                ? (double)a / (double)b
                : Decimals.Nearest((BigInteger)a, (BigInteger)b);

        public static bool operator ==(Num a, Num b) => a.CompareTo(b) == 0;

        public static bool operator !=(Num a, Num b) => a.CompareTo(b) != 0;

        public static bool operator <(Num a, Num b) => a.CompareTo(b) < 0;

        public static bool operator >(Num a, Num b) => a.CompareTo(b) > 0;

        public static bool operator <=(Num a, Num b) => a.CompareTo(b) <= 0;

        public static bool operator >=(Num a, Num b) => a.CompareTo(b) >= 0;

        public int CompareTo(Num other)
        {
            if (form == null && other.form == null) return bits.CompareTo(other.bits);
            if (FitsDouble && other.FitsDouble) return ((double)this).CompareTo((double)other);
            // One is a large whole number, so a fraction in the other cannot matter.
            if (!IsWhole && double.IsInfinity((double)this)) return Math.Sign((double)this);
            if (!other.IsWhole && double.IsInfinity((double)other)) return -Math.Sign((double)other);
            return ((BigInteger)this).CompareTo((BigInteger)other);
        }

        public bool Equals(Num other) => this == other;

        public override bool Equals(object? other) => other is Num number && this == number;

        public override int GetHashCode() => ((double)this + 0).GetHashCode();

        /// <summary>As Python writes it. A decimal always has a point or an exponent: 3.0, 0.25, 1e-05.</summary>
        public override string ToString() =>
            IsWhole ? ((BigInteger)this).ToString(CultureInfo.InvariantCulture) : Decimals.Show((double)this);

        /// <summary>With a format such as "N0", as a BigInteger or a double. With none, as Python writes it.</summary>
        public string ToString(string? format, IFormatProvider? provider = null) =>
            string.IsNullOrEmpty(format) ? ToString()
            : IsWhole ? ((BigInteger)this).ToString(format, provider)
            : ((double)this).ToString(format, provider);

        /// <summary>With decimals it divides first, so that 1 / 0.1 is 10.</summary>
        internal Num FloorDivide(Num by)
        {
            if (!IsWhole || !by.IsWhole) return (this / by).Floor();
            Num quotient = FitsDouble && by.FitsDouble
                ? (Num)(bits / by.bits)
                : (Num)((BigInteger)this / (BigInteger)by);
            return (this < 0) != (by < 0) && quotient * by != this ? quotient - 1 : quotient;
        }

        internal Num Floor()
        {
            if (IsWhole) return this;
            double floor = Math.Floor((double)this);
            if (double.IsNaN(floor) || double.IsInfinity(floor)) throw new OverflowException();
            return Math.Abs(floor) < MaxExact ? (Num)(long)floor : (Num)new BigInteger(floor);
        }

        /// <summary>A decimal with no fraction as a whole number.</summary>
        internal Num Tidy() => !IsWhole && Math.Abs((double)this) < MaxExact && (double)this % 1 == 0 ? Floor() : this;
    }
}
