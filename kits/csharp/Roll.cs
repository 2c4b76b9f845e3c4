#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>A finished roll, with its breakdown.</summary>
    public sealed class Roll
    {
        internal Roll(string text, IReadOnlyList<RollTerm>? terms, Num modifier, Num total, Parts? typed, int glitches)
        {
            (Text, Modifier, Total, Typed) = (text, modifier, total, typed);
            Terms = terms ?? Array.Empty<RollTerm>();
            (Glitch, CriticalGlitch) = (glitches > 0, glitches > 1);
        }

        public string Text { get; }

        public IReadOnlyList<RollTerm> Terms { get; }

        /// <summary>The sum of the parts without dice.</summary>
        public Num Modifier { get; }

        /// <summary>The terms' totals plus the modifier.</summary>
        public Num Total { get; }

        public bool Glitch { get; }

        public bool CriticalGlitch { get; }

        /// <summary>The total for each damage type.</summary>
        public IReadOnlyDictionary<string, Num> ByType => Typed ?? new Parts { [Parts.Untyped] = Total };

        /// <summary>Null where no term has a label.</summary>
        internal Parts? Typed { get; }

        /// <summary>
        /// The total once resisted types are halved (rounding down), vulnerable ones doubled and immune ones gone.
        /// </summary>
        public Num Against(string[]? resistances = null, string[]? vulnerabilities = null, string[]? immunities = null)
        {
            Num total = 0;
            foreach (var (type, part) in ByType)
            {
                bool IsIn(string[]? names) => names != null && names.Any(name => name.ToLowerInvariant() == type);
                if (IsIn(immunities)) continue;
                var raised = IsIn(vulnerabilities) ? part * 2 : part;
                if (!IsIn(resistances)) total += raised;
                else total += raised.IsWhole ? raised.FloorDivide(2) : Math.Floor((double)raised / 2);
            }
            return total;
        }

        /// <summary>Such as <c>4d6k3 (2, 5, ~1~, 3) + 2 = 12</c>.</summary>
        public override string ToString()
        {
            var words = Terms.Select(term => term.Text[0] == '-' ? $"- {term.ToString().Substring(1)}" : $"+ {term}")
                .ToList();
            if (Modifier != 0 || words.Count == 0) words.Add($"{(Modifier < 0 ? '-' : '+')} {Modifier.Abs()}");
            var notes = new List<string>();
            if (ByType.Keys.Any(type => type != Parts.Untyped))
            {
                notes.AddRange(ByType.Select(it => $"{it.Value} {it.Key}"));
            }
            if (Glitch) notes.Add(CriticalGlitch ? "critical glitch" : "glitch");
            string line = $"{string.Join(" ", words).TrimStart('+', ' ')} = {Total}";
            return notes.Count > 0 ? $"{line} ({string.Join(", ", notes)})" : line;
        }
    }

    /// <summary>One added or subtracted part of a roll that has dice.</summary>
    public sealed class RollTerm
    {
        internal RollTerm(string text, Num[] faces, bool[] kept, Num total) =>
            (Text, Faces, Kept, Total) = (text, faces, kept, total);

        public string Text { get; }

        /// <summary>In rolled order.</summary>
        public IReadOnlyList<Num> Faces { get; }

        /// <summary>Whether each face counts.</summary>
        public IReadOnlyList<bool> Kept { get; }

        public Num Total { get; }

        public override string ToString() =>
            $"{Text} ({string.Join(", ", Faces.Select((face, index) => Kept[index] ? $"{face}" : $"~{face}~"))})";
    }
}
