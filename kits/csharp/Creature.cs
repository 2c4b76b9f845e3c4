#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using LootsmithKit.Internal;

namespace LootsmithKit
{
    /// <summary>
    /// A character or a monster at one moment. It never changes: Apply, Remove, WithBase and Attack give a new one.
    /// It remembers the stats that it has worked out, so use it on one thread at a time.
    /// </summary>
    public sealed class Creature
    {
        internal Creature(Sheet sheet) => Sheet = sheet;

        public string EntryId => $"{Sheet.Fields["id"]}";

        public string Name => Sheet.Name;

        public int Level => (int)(Sheet.Fields.Number("level") ?? 0);

        public bool IsDown => Sheet.IsDown;

        /// <summary>The id of the item in each slot that has one.</summary>
        public IReadOnlyDictionary<string, string> Equipped => Sheet.Fields.Record("equipped").Pairs
            .Where(slot => slot.Value is Fields)
            .ToDictionary(slot => slot.Key, slot => $"{((Fields)slot.Value)["id"]}");

        /// <summary>What is on it, oldest first.</summary>
        public IReadOnlyList<ActiveEffect> Effects => Sheet.Effects.All;

        internal Sheet Sheet { get; }

        /// <summary>A new character or monster. Its levels and its items may roll dice.</summary>
        /// <param name="content">A build whose project has a [game] table.</param>
        /// <param name="entryId">Where both kinds have the id, write "monsters/ID".</param>
        /// <param name="rng">The game's generator.</param>
        /// <param name="level">By default the entry's own. It gains the higher levels of its class path.</param>
        /// <param name="equipment">
        /// What it wears, in place of the entry's equipment and whatever it requires. What finds no slot is carried.
        /// </param>
        /// <param name="fields">Laid over the entry, such as <c>new { attributes = new { strength = 14 } }</c>.</param>
        public static Creature Spawn(
            Content content,
            string entryId,
            Rng rng,
            int? level = null,
            IEnumerable<string>? equipment = null,
            object? fields = null)
        {
            var changes = Fields.From(fields);
            if (equipment != null) changes = changes.With("equipment", equipment.Cast<object>().ToArray());
            return new Creature(Spawning.Spawn(content, entryId, rng, level, changes));
        }

        /// <summary>
        /// The value in play of an attribute, or at a path such as "skills/swords". Throws if that is no number.
        /// </summary>
        public double Stat(string name) => (double)Sheet.ReadNumber(PathOf(name));

        /// <summary>As Stat, for a value of any type.</summary>
        public object? Value(string name) => Values.Plain(Sheet.Read(PathOf(name)));

        /// <summary>As Stat, without equipment or bonuses.</summary>
        public double Base(string name) => (double)Values.Numeric(Sheet.Base(PathOf(name)), PathOf(name));

        public bool HasEffect(string effectId) => Effects.Any(active => active.Id == effectId);

        /// <summary>Whether a condition forbids its "attacks", "skills", "spells" or "items".</summary>
        public bool IsBlocked(string action) => Sheet.Effects.Blocking(action) != null;

        /// <summary>How many it carries, not counting what it wears.</summary>
        public long Count(string itemId) => (long)Inventory.Count(Sheet, itemId);

        /// <summary>
        /// Resolves one attack, from the roll to hit to resistance. It changes nothing but the generator.
        /// The distance is by default a straight line, where both have an x and a y. Otherwise everything is in reach.
        /// </summary>
        public AttackResult Attack(Creature target, Rng rng, double? distance = null) =>
            new WeaponAttack(this, target, rng, distance).Resolve();

        /// <summary>
        /// The creature with these effects or modifiers. Throws a RefusalException, having drawn nothing, if they
        /// cannot land.
        /// </summary>
        /// <param name="rows">Such as <c>new[] { new { id = "might", value = 2 } }</c>, or an entry's effects.</param>
        /// <param name="rng">The game's generator.</param>
        /// <param name="source">A name for Remove. With neither this nor a duration, a bonus is for good.</param>
        /// <param name="user">Whose stats the formulas read. By default the creature's own.</param>
        public Creature Apply(IEnumerable<object> rows, Rng rng, string? source = null, Creature? user = null) =>
            new(Applying.Apply(rows, new Scene(Sheet.Content, rng, (user ?? this).Sheet, Sheet), source));

        /// <summary>Ends all that has this source, or else each effect with this id that nothing holds.</summary>
        public Creature Remove(string name, Rng rng) => Changed(rng, sheet =>
        {
            if (!sheet.EndWhere(active => active.Source == name))
            {
                sheet.EndWhere(active => active.Id == name && active.Holding == null);
            }
        });

        /// <summary>Ends one of its effects, as when its time is up.</summary>
        public Creature Remove(ActiveEffect effect, Rng rng) =>
            Changed(rng, sheet => sheet.EndWhere(active => active == effect && active.Holding == null));

        /// <summary>The creature with another base value, within its bounds.</summary>
        public Creature WithBase(string name, object value, Rng rng) => Changed(rng, sheet =>
        {
            string path = PathOf(name);
            sheet.Base(path); // So that a misspelt name throws, and does not become a new attribute.
            if (path == "level" && sheet.Content.Written("classPaths", sheet.Fields.Text("class")) != null)
            {
                throw new GameException(
                    "A class path keeps this creature's level. Spawn it at the level that you want.");
            }
            sheet.Changing(() => sheet.ForChangeTo(path, () => sheet.SetBase(path, Json.From(value), revives: true)));
        });

        /// <summary>Its treasure. Formulas read the finder, which is by default the creature itself.</summary>
        public IReadOnlyList<ItemDrop> Loot(Rng rng, Creature? finder = null) =>
            new TreasureDraw(Sheet.Content, rng, (finder ?? this).Sheet, isLoot: true)
                .Roll(Sheet.Content.Written("treasures", Sheet.Fields.Text("treasure")) ?? Fields.Empty);

        private Creature Changed(Rng rng, Action<Sheet> change)
        {
            var sheet = Sheet.Draft(rng);
            change(sheet);
            return new Creature(sheet);
        }

        private string PathOf(string name) =>
            name.Contains("/") || (name == "level" && Sheet.ValueAt("attributes/level") == null)
                ? name
                : Declarations.PathTo(name);
    }
}
