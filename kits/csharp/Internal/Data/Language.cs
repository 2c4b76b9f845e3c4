#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// A build's translations, merged so that the later ones win. With none, every text is as it was written.
    /// </summary>
    internal sealed class Language
    {
        private static readonly Regex Placeholder = new(@"\{(\w+)\}");

        private readonly Fields[] overlays; // The most specific first.
        private readonly Func<string, string, string?> writtenName;

        public Language(IEnumerable<Fields> overlays, Func<string, string, string?> writtenName) =>
            (this.overlays, this.writtenName) = (overlays.Reverse().ToArray(), writtenName);

        public string? Tag => overlays.FirstOrDefault()?.Text("language");

        /// <summary>The available tags that serve a language, the most general first: pt and then pt-BR.</summary>
        public static IEnumerable<string> Fallbacks(string language, IEnumerable<string> available) => available
            .Where(tag => $"{language.Replace('_', '-')}-".StartsWith($"{tag}-", StringComparison.OrdinalIgnoreCase))
            .OrderBy(tag => tag.Length);

        /// <summary>The entry with its texts translated.</summary>
        public Fields Entry(string kind, string id, Fields entry)
        {
            object WithTexts(object value, string path) => value switch
            {
                string text => TextAt(kind, id, path) ?? text,
                object[] list => list.Select((inner, index) => WithTexts(inner, $"{path}.{index}")).ToArray(),
                Fields fields => fields.Map((key, inner) => WithTexts(inner, $"{path}.{key}")),
                _ => value,
            };
            return overlays.Length == 0 ? entry : entry.Map((key, value) => WithTexts(value, key));
        }

        /// <summary>What to call an entry.</summary>
        public string Name(string kind, string id) =>
            (TextAt(kind, id, "name") ?? writtenName(kind, id)) is { Length: > 0 } name ? name : id;

        /// <summary>An id, which a translation shows as its entry's name.</summary>
        public string Mention(string kind, string id) => overlays.Length == 0 ? id : Name(kind, id);

        public string Say(string template, params (string Name, string Text)[] values) => Placeholder.Replace(
            First(overlay => overlay.Record("messages").Text(template)) ?? template,
            found => values.FirstOrDefault(value => value.Name == found.Groups[1].Value).Text ?? found.Value);

        public string Either(IEnumerable<string> parts) => Joined("{first} or {second}", parts.ToArray());

        public string Both(IEnumerable<string> parts) => Joined("{first} and {second}", parts.ToArray());

        private string Joined(string template, string[] parts)
        {
            if (parts.Length < 2) return string.Concat(parts);
            string first = Joined(template, parts.Take(parts.Length / 2).ToArray());
            return Say(
                template, ("first", first), ("second", Joined(template, parts.Skip(parts.Length / 2).ToArray())));
        }

        private string? TextAt(string kind, string id, string path) =>
            First(overlay => overlay.Record("texts").Record(kind).Record(id).Text(path));

        private string? First(Func<Fields, string?> find) => overlays.Select(find).FirstOrDefault(text => text != null);
    }
}
