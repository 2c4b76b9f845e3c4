#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Reads JSON data by path. What is missing is null.</summary>
    internal static class Values
    {
        /// <summary>JSON's own null.</summary>
        public static readonly object Null = new();

        public static object[] ListOf(object? value) =>
            value as object[] ?? (value == null ? Array.Empty<object>() : new[] { value });

        /// <summary>The value at the end of the steps. A step that is a number indexes a list.</summary>
        public static object? Find(object? holder, IEnumerable<string> steps) => steps.Aggregate(holder, Member);

        /// <summary>A copy of the fields with another value at a path. It shares all that has not changed.</summary>
        public static Fields Replaced(Fields fields, string path, object value)
        {
            string[] steps = path.Split('/');
            object Rewrite(object? holder, int depth)
            {
                if (depth == steps.Length) return value;
                object? old = Member(Present(holder, path), steps[depth]);
                object inner = Rewrite(old, depth + 1);
                if (holder is Fields record) return record.With(steps[depth], inner);
                if (holder is not object[] list || old == null) throw new PathException(path, "cannot be changed");
                return list.Select((each, index) => index == int.Parse(steps[depth]) ? inner : each).ToArray();
            }
            return (Fields)Rewrite(fields, 0);
        }

        public static object Present(object? value, string path) => value ?? throw new PathException(path);

        public static Num Numeric(object? value, string path) =>
            value is Num number
                ? number
                : throw new PathException(path, $"is {Texts.Show(Present(value, path))}, not a number");

        /// <summary>Values of different types are unequal: true is not 1, and nor is "1".</summary>
        public static bool Same(object? left, object? right) => (left, right) switch
        {
            (object[] a, object[] b) => a.Length == b.Length && a.Zip(b, Same).All(isSame => isSame),
            (Fields a, Fields b) =>
                a.Pairs.Count == b.Pairs.Count && a.Pairs.All(pair => Same(pair.Value, b[pair.Key])),
            _ => Equals(left, right),
        };

        /// <summary>For a game's own code, where a number is a double and a list is a copy.</summary>
        public static object? Plain(object? value) => value switch
        {
            Num number => (double)number,
            object[] list => list.Select(Plain).ToArray(),
            _ => value == Null ? null : value,
        };

        private static object? Member(object? holder, string step) => holder switch
        {
            Fields fields => fields[step],
            object[] list when uint.TryParse(step, out uint index) && index < list.Length => list[index],
            _ => null,
        };
    }
}
