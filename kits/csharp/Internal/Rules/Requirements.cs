#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Tests whether a character meets requirements, and says why not.</summary>
    internal sealed class Requirements
    {
        private readonly IHasStats wearer;
        private readonly Language words;

        public Requirements(IHasStats wearer, Language words) => (this.wearer, this.words) = (wearer, words);

        public IEnumerable<string> Unmet(string[] above, Fields needs)
        {
            bool holdsIds = above.Length == 1 && above[0] is "attributes" or "skills";
            foreach (var (key, need) in needs.Pairs)
            {
                if (above.Length > 0 && key is "min" or "max" or "has" && need is not Fields) continue;
                bool isId = holdsIds && wearer.ValueAt($"{above[0]}/{key}") != null; // An id may hold a dot.
                string[] steps = above.Concat(isId ? new[] { key } : key.Split('.')).ToArray();
                object? value = wearer.ValueAt(string.Join("/", steps));
                foreach (string each in Wanted(steps.Last(), value, need))
                {
                    yield return words.Say("{state}, needs {need}", ("state", State(steps, value)), ("need", each));
                }
                if (need is not Fields inner) continue;
                foreach (string reason in Unmet(steps, inner)) yield return reason;
            }
        }

        /// <summary>What the value should have been, if it is not.</summary>
        private IEnumerable<string> Wanted(string field, object? value, object need)
        {
            if (need is not Fields tests)
            {
                object[] choices = Values.ListOf(need);
                if (choices.Any(choice => Values.Same(value, choice))) yield break;
                string either = words.Either(choices.Select(choice => Show(field, choice)));
                yield return either != "" ? either : words.Say("something that nobody has");
                yield break;
            }
            object? Test(string key) => tests[key] is Fields || tests[key] == Values.Null ? null : tests[key];
            object? low = Test("min"), high = Test("max");
            if ((low != null && !Stats.Compare(value, "ge", low))
                || (high != null && !Stats.Compare(value, "le", high)))
            {
                if (high == null) yield return words.Say("at least {value}", ("value", AsText(low)));
                else if (low == null) yield return words.Say("at most {value}", ("value", AsText(high)));
                else yield return words.Say("{low} to {high}", ("low", AsText(low)), ("high", AsText(high)));
            }
            object[] held = MembersOf(value) ?? Array.Empty<object>();
            var lacking = Values.ListOf(Test("has"))
                .Where(member => !held.Any(have => Values.Same(have, member)))
                .ToList();
            if (lacking.Count > 0) yield return words.Both(lacking.Select(member => Show(field, member)));
            if (value == null && tests.Pairs.Count == 0) yield return words.Say("one");
        }

        private string State(string[] steps, object? value)
        {
            string field = steps.Last();
            string name = steps.Length > 1 ? words.Mention(steps[steps.Length - 2], field)
                : field is "level" or "class" or "race" or "skills" or "spells" or "feats" ? words.Say(field)
                : field;
            object[]? members = MembersOf(value);
            if (value == null || members?.Length == 0) return words.Say("no {name}", ("name", name));
            return members != null ? name : words.Say("{name} {value}", ("name", name), ("value", Show(field, value)));
        }

        private string Show(string field, object value) =>
            value is bool flag ? words.Say(flag ? "yes" : "no")
            : value == Values.Null ? words.Say("none")
            : words.Mention(field == "class" ? "classPaths" : field, AsText(value));

        /// <summary>Null for what is no collection.</summary>
        private static object[]? MembersOf(object? value) =>
            value as object[] ?? (value as Fields)?.Pairs.Keys.ToArray<object>();

        private static string AsText(object? value) => value as string ?? Texts.Show(value);
    }
}
