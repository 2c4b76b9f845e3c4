#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
#if UNITY_5_3_OR_NEWER || LOOTSMITH_NEWTONSOFT
using System.IO;
using System.Numerics;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
#else
using System.Globalization;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;
#endif

namespace LootsmithKit.Internal
{
    /// <summary>All that the kit asks of the platform's JSON library.</summary>
    internal static class Json
    {
        private const int MaxDepth = 256;

        /// <summary>The text as the values that <see cref="Fields"/> holds. Null if it is no JSON.</summary>
        public static object? Read(string text)
        {
            try
            {
                return Parse(text.TrimStart('\ufeff'));
            }
            catch (JsonException)
            {
                return null;
            }
        }

        /// <summary>A value of the game's own code. C# holds 5 and 5.0 alike, so both are whole.</summary>
        public static object From(object? value) =>
            value is Fields or Num ? value : Tidied(Parse($"[{Serialize(value)}]"))[0];

        public static string Write(object value) => value switch
        {
            Fields fields =>
                "{" + string.Join(",", fields.Pairs.Select(it => $"{Write(it.Key)}:{Write(it.Value)}")) + "}",
            object[] list => $"[{string.Join(",", list.Select(Write))}]",
            Num number => number.Tidy().ToString(),
            string or bool => Serialize(value),
            _ => "null",
        };

        private static object[] Tidied(object list) => ((object[])list).Select(Tidy).ToArray();

        private static object Tidy(object value) => value switch
        {
            Num number => number.Tidy(),
            Fields fields => fields.Map((_, inner) => Tidy(inner)),
            object[] => Tidied(value),
            _ => value,
        };

        private static Fields RecordOf(IEnumerable<(string Key, object Value)> members)
        {
            var pairs = new Dictionary<string, object>();
            foreach (var (key, value) in members) pairs[key] = value;
            return new Fields(pairs);
        }

#if UNITY_5_3_OR_NEWER || LOOTSMITH_NEWTONSOFT
        private static readonly JsonSerializer Serializer = JsonSerializer.Create(new JsonSerializerSettings
        {
            Converters = { new StringEnumConverter() },
            DateParseHandling = DateParseHandling.None,
            MaxDepth = MaxDepth,
            MetadataPropertyHandling = MetadataPropertyHandling.Ignore,
            NullValueHandling = NullValueHandling.Ignore,
        });

        public static T Deserialize<T>(string text) => Serializer.Deserialize<T>(Reader(text))!;

        private static string Serialize(object? value)
        {
            var text = new StringWriter();
            Serializer.Serialize(text, value);
            return text.ToString();
        }

        private static JsonReader Reader(string text) =>
            new JsonTextReader(new StringReader(text))
            {
                DateParseHandling = DateParseHandling.None,
                MaxDepth = MaxDepth,
            };

        private static object Parse(string text) => ValueOf(JToken.ReadFrom(Reader(text)));

        public static object ValueOf(JToken token) => token switch
        {
            JObject record => RecordOf(record.Properties().Select(each => (each.Name, ValueOf(each.Value)))),
            JArray list => list.Select(ValueOf).ToArray(),
            JValue { Value: long whole } => (Num)whole,
            JValue { Value: BigInteger large } => (Num)large,
            JValue { Value: double number } => (Num)number,
            _ => (token as JValue)?.Value ?? Values.Null,
        };
#else
        private static readonly JsonSerializerOptions Options = new()
        {
            Converters = { new JsonStringEnumConverter() },
            DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
            IncludeFields = true,
            MaxDepth = MaxDepth,
        };

        public static T Deserialize<T>(string text) => JsonSerializer.Deserialize<T>(text, Options)!;

        private static string Serialize(object? value) => JsonSerializer.Serialize(value, Options);

        private static object Parse(string text)
        {
            using var document = JsonDocument.Parse(text, new JsonDocumentOptions { MaxDepth = MaxDepth });
            return ValueOf(document.RootElement);
        }

        public static object ValueOf(JsonElement element) => element.ValueKind switch
        {
            JsonValueKind.Object =>
                RecordOf(element.EnumerateObject().Select(each => (each.Name, ValueOf(each.Value)))),
            JsonValueKind.Array => element.EnumerateArray().Select(ValueOf).ToArray(),
            JsonValueKind.Number => NumberOf(element),
            JsonValueKind.String => element.GetString()!,
            JsonValueKind.Null => Values.Null,
            _ => element.GetBoolean(),
        };

        private static Num NumberOf(JsonElement element) =>
            BigInteger.TryParse(element.GetRawText(), NumberStyles.Integer, CultureInfo.InvariantCulture, out var whole)
                ? (Num)whole
                : (Num)element.GetDouble();
#endif
    }
}
