#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Security.Cryptography;
using System.Text;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>Python's generator: MT19937, with its seeding and its ways of drawing.</summary>
    public sealed class Rng
    {
        private const int Size = 624;

        // Replaced and never changed, so that a refused action can put its draws back without a copy.
        private uint[] words;
        private int position = Size;

        /// <summary>Without a seed, each generator is different.</summary>
        public Rng() : this(new BigInteger(Guid.NewGuid().ToByteArray())) { }

        /// <summary>The text "7" is not the number 7.</summary>
        public Rng(string seed) : this(NumberOf(seed)) { }

        /// <summary>Takes an int or a long too. The sign is ignored.</summary>
        public Rng(BigInteger seed)
        {
            var key = new List<uint>();
            for (seed = BigInteger.Abs(seed); key.Count == 0 || !seed.IsZero; seed >>= 32)
            {
                key.Add((uint)(seed & uint.MaxValue));
            }
            words = Seeded(key);
        }

        internal (uint[] Words, int Position) Mark
        {
            get => (words, position);
            set => (words, position) = value;
        }

        /// <summary>624 words and then a position, as in Python's <c>rng.getstate()[1]</c>.</summary>
        public uint[] GetState() => words.Append((uint)position).ToArray();

        public void SetState(IReadOnlyList<uint> state)
        {
            if (state.Count != Size + 1 || state[Size] > Size)
            {
                throw new ArgumentException("A state is 624 words, and then a position from 0 to 624.", nameof(state));
            }
            Mark = (state.Take(Size).ToArray(), (int)state[Size]);
        }

        /// <summary>From 0 up to but excluding 1, as Python's <c>random</c>.</summary>
        public double NextDouble() => ((NextWord() >> 5) * 67108864.0 + (NextWord() >> 6)) / 9007199254740992.0;

        /// <summary>A whole number from low to high, both included, as Python's <c>randint</c>.</summary>
        public int Between(int low, int high) => (int)Between((Num)low, (Num)high);

        /// <inheritdoc cref="Between(int, int)"/>
        public Num Between(Num low, Num high)
        {
            var count = high - low + 1;
            if (count < 1 || !count.IsWhole)
            {
                throw new ArgumentException($"Cannot draw a whole number from {low} to {high}.");
            }
            return low + (count <= uint.MaxValue ? (Num)(long)Below((uint)(long)count) : (Num)Below((BigInteger)count));
        }

        public double Uniform(Num low, Num high) => (double)low + (double)(high - low) * NextDouble();

        /// <summary>Draws members by their weights, putting each back.</summary>
        public T[] Choices<T>(IReadOnlyList<T> members, IEnumerable<Num> weights, int count = 1)
        {
            Num total = 0;
            var ends = weights.Select(weight => total += weight).ToArray();
            if (ends.Length != members.Count || total <= 0 || total == Numbers.Infinity)
            {
                throw new ArgumentException("Each member needs a weight, and their total must be above 0.");
            }
            var drawn = new T[count];
            for (int i = 0; i < count; i++)
            {
                double point = NextDouble() * (double)total;
                int low = 0, high = ends.Length - 1;
                while (low < high)
                {
                    int middle = (low + high) / 2;
                    (low, high) = point < ends[middle] ? (low, middle) : (middle + 1, high);
                }
                drawn[i] = members[low];
            }
            return drawn;
        }

        /// <summary>Whether something with this chance happens. A certainty either way draws nothing.</summary>
        internal bool Happens(Num percent) => percent >= 100 || (percent > 0 && NextDouble() * 100 < percent);

        /// <summary>Draws as many bits as the limit has, until they make a number below it.</summary>
        private uint Below(uint limit)
        {
            int unused = 32;
            for (uint rest = limit; rest > 0; rest >>= 1) unused--;
            while (true)
            {
                uint drawn = NextWord() >> unused;
                if (drawn < limit) return drawn;
            }
        }

        private BigInteger Below(BigInteger limit)
        {
            int bits = Decimals.BitLength(limit);
            while (true)
            {
                var drawn = BigInteger.Zero;
                for (int at = 0; at < bits; at += 32)
                {
                    drawn += new BigInteger(NextWord() >> Math.Max(0, at + 32 - bits)) << at;
                }
                if (drawn < limit) return drawn;
            }
        }

        private uint NextWord()
        {
            if (position == Size) Mark = (Twisted(words), 0);
            uint word = words[position++];
            word ^= word >> 11;
            word ^= (word << 7) & 0x9d2c5680;
            word ^= (word << 15) & 0xefc60000;
            return word ^ (word >> 18);
        }

        /// <summary>Its bytes and then their digest.</summary>
        private static BigInteger NumberOf(string text)
        {
            using var sha = SHA512.Create();
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            return new BigInteger(bytes.Concat(sha.ComputeHash(bytes)).Reverse().Append((byte)0).ToArray());
        }

        private static uint[] Seeded(List<uint> key)
        {
            var words = new uint[Size];
            uint Spread(int index, uint by) => unchecked((words[index - 1] ^ (words[index - 1] >> 30)) * by);
            words[0] = 19650218;
            for (int i = 1; i < Size; i++) words[i] = unchecked(Spread(i, 1812433253) + (uint)i);

            int at = 1;
            void Mix(uint by, long plus)
            {
                words[at] = unchecked((uint)((words[at] ^ Spread(at, by)) + plus));
                if (++at == Size) (words[0], at) = (words[Size - 1], 1);
            }
            for (int i = 0; i < Math.Max(Size, key.Count); i++) Mix(1664525, key[i % key.Count] + i % key.Count);
            for (int i = 1; i < Size; i++) Mix(1566083941, -at);
            words[0] = 0x80000000;
            return words;
        }

        private static uint[] Twisted(uint[] old)
        {
            var words = (uint[])old.Clone();
            for (int i = 0; i < Size; i++)
            {
                uint joined = (words[i] & 0x80000000) | (words[(i + 1) % Size] & 0x7fffffff);
                words[i] = words[(i + 397) % Size] ^ (joined >> 1) ^ ((joined & 1) * 0x9908b0df);
            }
            return words;
        }
    }
}
