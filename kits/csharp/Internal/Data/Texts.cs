#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Writes values as Python does, so that a message is the same text on a server and on its client.
    /// </summary>
    internal static class Texts
    {
        /// <summary>The code points, each as a string.</summary>
        public static IEnumerable<string> Letters(string text)
        {
            for (int at = 0; at < text.Length; at++)
            {
                yield return char.IsSurrogatePair(text, at) ? text.Substring(at++, 2) : text.Substring(at, 1);
            }
        }

        /// <summary>The text in quotes, with whatever cannot be seen escaped.</summary>
        public static string Quote(string text)
        {
            string mark = text.Contains("'") && !text.Contains("\"") ? "\"" : "'";
            return mark + string.Concat(Letters(text).Select(Escaped)).Replace(mark, "\\" + mark) + mark;
        }

        /// <summary>Any value of content, for a message.</summary>
        public static string Show(object? value) => value switch
        {
            string text => Quote(text),
            object[] list => $"[{string.Join(", ", list.Select(Show))}]",
            Fields fields =>
                "{" + string.Join(", ", fields.Pairs.Select(it => $"{Quote(it.Key)}: {Show(it.Value)}")) + "}",
            Num or bool => value.ToString()!,
            _ => "None",
        };

        private static string Escaped(string letter)
        {
            int usual = "\\\n\r\t".IndexOf(letter[0]);
            if (usual >= 0) return "\\" + "\\nrt"[usual];
            var category = CharUnicodeInfo.GetUnicodeCategory(letter, 0);
            // Mono's tables lack most emoji, so a pair that it does not know is shown.
            bool isUnseen = category is >= UnicodeCategory.SpaceSeparator and <= UnicodeCategory.PrivateUse
                || (category == UnicodeCategory.OtherNotAssigned && letter.Length == 1);
            if (!isUnseen || letter == " ") return letter;
            int code = letter.Length == 2 ? char.ConvertToUtf32(letter, 0) : letter[0];
            return code < 0x100 ? $"\\x{code:x2}" : code < 0x10000 ? $"\\u{code:x4}" : $"\\U{code:x8}";
        }
    }
}
