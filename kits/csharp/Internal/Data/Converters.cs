// Num and Fields are written and read as the JSON that they stand for, by the game's serializer as by the kit's.
#nullable enable
using System;
using LootsmithKit.Internal;
#if UNITY_5_3_OR_NEWER || LOOTSMITH_NEWTONSOFT
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
#else
using System.Text.Json;
using System.Text.Json.Serialization;
#endif

namespace LootsmithKit
{
    [JsonConverter(typeof(DataConverter<Num>))]
    public readonly partial struct Num { }

    [JsonConverter(typeof(DataConverter<Fields>))]
    public sealed partial class Fields { }
}

namespace LootsmithKit.Internal
{
#if UNITY_5_3_OR_NEWER || LOOTSMITH_NEWTONSOFT
    internal sealed class DataConverter<T> : JsonConverter
    {
        public override bool CanConvert(Type type) => type == typeof(T);

        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) =>
            writer.WriteRawValue(Json.Write(value!));

        public override object? ReadJson(JsonReader reader, Type type, object? old, JsonSerializer serializer) =>
            reader.TokenType == JsonToken.Null ? null
            : Json.ValueOf(JToken.ReadFrom(reader)) is T value ? value
            : throw new JsonSerializationException($"The value is not a {typeof(T).Name}.");
    }
#else
    internal sealed class DataConverter<T> : JsonConverter<T>
    {
        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            writer.WriteRawValue(Json.Write(value!));

        public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            Json.ValueOf(JsonElement.ParseValue(ref reader)) is T value ? value : throw new JsonException();
    }
#endif
}
