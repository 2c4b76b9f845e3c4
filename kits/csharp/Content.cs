#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>One of the game's kinds, with the class of its entries. <see cref="Kinds"/> has them all.</summary>
    public sealed class Kind<T>
    {
        internal Kind(string name) => Name = name;

        public string Name { get; }
    }

    /// <summary>
    /// For a modifier whose operation is "method". Takes the current value and a reader of stats, and gives the new.
    /// </summary>
    public delegate object ModifierMethod(object? current, Func<string, object?> stat);

    /// <summary>Every entry of a build, and the settings that the rules need.</summary>
    public sealed class Content
    {
        private readonly IReadOnlyDictionary<string, Fields> bundles;
        private readonly ConcurrentDictionary<string, object> typed = new();
        private readonly Lazy<Declarations> declared;

        internal Content(Fields manifest, IReadOnlyDictionary<string, Fields> bundles, IEnumerable<Fields> overlays)
        {
            (Manifest, this.bundles) = (manifest, bundles);
            Words = new Language(overlays, (kind, id) => Written(kind, id)?.Text("name"));
            Hands = manifest.Has("hands") ? manifest.Names("hands") : Slots.DefaultHands;
            var names = Fields.Empty.With("LVL", "level")
                .With(manifest.Record("variables"))
                .With(manifest.Record("constants"));
            Variables = names.Pairs.ToDictionary(pair => pair.Key, pair => pair.Value);
            declared = new Lazy<Declarations>(() => new Declarations(this));
        }

        /// <summary>The id of the item that is money, if one is.</summary>
        public string? Currency => Manifest.Text("currency");

        /// <summary>The tag of the translation in use, or null for the texts as they were written.</summary>
        public string? Language => Words.Tag;

        /// <summary>The tags of the build's translations.</summary>
        public IEnumerable<string> Languages => Manifest.Record("languages").Pairs.Keys;

        /// <summary>The game's own functions for "method" modifiers, by name.</summary>
        public Dictionary<string, ModifierMethod> Methods { get; } = new();

        internal Fields Manifest { get; }

        internal Language Words { get; }

        internal string[] Hands { get; }

        /// <summary>For each name in formulas, a path or a constant.</summary>
        internal Dictionary<string, object> Variables { get; }

        internal Declarations Declared => declared.Value;

        /// <summary>Loads a build's data folder, after checking its format version and hashes.</summary>
        /// <param name="read">Takes a path in that folder, such as "items.json", and gives the file's text.</param>
        /// <param name="language">With "pt-BR", each text is in that, or else in "pt", or else as written.</param>
        /// <param name="allowErrors">Accept a --keep-going build of faulty content.</param>
        public static Content Load(Func<string, string> read, string? language = null, bool allowErrors = false) =>
            Loader.Load(read, language ?? "", allowErrors);

        /// <summary>
        /// Every entry of a kind by its id, with the defaults filled in. Changing one does not change the rules.
        /// </summary>
        public IReadOnlyDictionary<string, T> All<T>(Kind<T> kind) =>
            (Dictionary<string, T>)typed.GetOrAdd(
                kind.Name, name => Json.Deserialize<Dictionary<string, T>>(Completed(name).ToString()));

        public T Get<T>(Kind<T> kind, string id) =>
            All(kind).TryGetValue(id, out var entry) ? entry : throw new UnknownEntryException(kind.Name, id);

        /// <summary>The id that an entry has now, following formerIds. Null if it is gone.</summary>
        public string? CurrentId<T>(Kind<T> kind, string id) =>
            Bundle(kind.Name).Has(id) ? id : Manifest.Record("formerIds").Record(kind.Name).Text(id);

        /// <summary>
        /// One stack for each item that drops. Formulas read the finder, which is a Creature or any object.
        /// </summary>
        public IReadOnlyList<ItemDrop> RollTreasure(string treasureId, Rng rng, object? finder = null) =>
            new TreasureDraw(this, rng, Stats.Of(finder), isLoot: false).Roll(Require("treasures", treasureId));

        /// <summary>Whether every requirement holds. The wearer is a Creature or any object.</summary>
        public bool Met(object wearer, object? requirements) => Unmet(wearer, requirements).Count == 0;

        /// <summary>Why the wearer does not qualify, such as "strength 8, needs at least 10".</summary>
        public IReadOnlyList<string> Unmet(object wearer, object? requirements) =>
            new Requirements(Stats.Of(wearer), Words).Unmet(Array.Empty<string>(), Fields.From(requirements)).ToArray();

        internal Fields Bundle(string kind) => bundles.TryGetValue(kind, out var bundle) ? bundle : Fields.Empty;

        /// <summary>The rules read these, with no defaults and no translation.</summary>
        internal Fields? Written(string kind, string? id) => id == null ? null : Bundle(kind)[id] as Fields;

        internal Fields Require(string kind, string id) =>
            Written(kind, id) ?? throw new UnknownEntryException(kind, id);

        private Fields Completed(string kind) => Bundle(kind)
            .Map((id, entry) => Defaults.Fill(kind, Words.Entry(kind, id, (Fields)entry), Manifest.Has("game")));
    }

    public readonly struct ItemDrop
    {
        internal ItemDrop(string id, Num quantity) => (Id, Quantity) = (id, quantity);

        public string Id { get; }

        public Num Quantity { get; }
    }
}
