#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>
    /// A JSON object that never changes. Where the kit takes an <c>object</c>, pass one of these, or anything that the
    /// JSON library can write: an entry's field, a dictionary or an anonymous object.
    /// </summary>
    public sealed partial class Fields
    {
        internal static readonly Fields Empty = new(new Dictionary<string, object>());

        // Each value is a string, a bool, a Num, an object[], a Fields or Values.Null.
        internal Fields(IReadOnlyDictionary<string, object> pairs) => Pairs = pairs;

        public IEnumerable<string> Keys => Pairs.Keys;

        internal IReadOnlyDictionary<string, object> Pairs { get; }

        /// <summary>Null if the field is missing.</summary>
        internal object? this[string key] => Pairs.TryGetValue(key, out var value) ? value : null;

        public static Fields Parse(string json) =>
            Json.Read(json) as Fields ?? throw new ArgumentException("The text is not a JSON object.", nameof(json));

        /// <summary>A string, a bool, a double, a Fields or an array of these. Null if the field is missing.</summary>
        public object? Value(string key) => Values.Plain(this[key]);

        /// <summary>As JSON.</summary>
        public override string ToString() => Json.Write(this);

        internal static Fields From(object? value) =>
            value == null
                ? Empty
                : Json.From(value) as Fields ?? throw new ArgumentException($"{value} has no fields.");

        internal bool Has(string key) => Pairs.ContainsKey(key);

        internal string? Text(string key) => this[key] as string;

        internal Num? Number(string key) => this[key] as Num?;

        internal bool? Flag(string key) => this[key] as bool?;

        internal Fields Record(string key) => this[key] as Fields ?? Empty;

        internal object[] List(string key) => Values.ListOf(this[key]);

        internal string[] Names(string key) => List(key).OfType<string>().ToArray();

        /// <summary>A list of records, in which a name alone stands for one with that id.</summary>
        internal IEnumerable<Fields> Rows(string key) =>
            List(key).Select(row => row as Fields ?? Empty.With("id", row));

        /// <summary>A copy with another value, or with null, without that field.</summary>
        internal Fields With(string key, object? value)
        {
            var pairs = Pairs.Where(pair => value != null || pair.Key != key)
                .ToDictionary(it => it.Key, it => it.Value);
            if (value != null) pairs[key] = value;
            return new Fields(pairs);
        }

        internal Fields With(Fields others) =>
            others.Pairs.Aggregate(this, (all, pair) => all.With(pair.Key, pair.Value));

        internal Fields Without(params string[] keys) => keys.Aggregate(this, (all, key) => all.With(key, null));

        internal Fields Map(Func<string, object, object> change) =>
            new(Pairs.ToDictionary(pair => pair.Key, pair => change(pair.Key, pair.Value)));
    }
}
