#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>An amount for each damage type, in the order in which they first came.</summary>
    internal sealed class Parts : Dictionary<string, Num>
    {
        public const string Untyped = "untyped";

        public Num Total => Values.Sum();

        public Parts Plus(string type, Num part)
        {
            TryGetValue(type, out var before);
            this[type] = before + part;
            return this;
        }

        public Parts Map(Func<Num, Num> change)
        {
            var changed = new Parts();
            foreach (var (type, part) in this) changed[type] = change(part);
            return changed;
        }

        /// <summary>Null stands for none, so that the usual roll makes no dictionary.</summary>
        public static Parts? Merge(Parts? into, Parts? parts, int sign)
        {
            if (parts == null) return into;
            into ??= new Parts();
            foreach (var (type, part) in parts) into.Plus(type, sign * part);
            return into;
        }
    }
}
