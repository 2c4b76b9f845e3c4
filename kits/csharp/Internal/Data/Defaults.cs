#nullable enable
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// Fills in the schemas' defaults, which the bundles leave out. Generated/Kinds.cs has their table.
    /// </summary>
    internal static partial class Defaults
    {
        private static readonly Fields Table = Fields.Parse(TableText);

        public static object Fill(string kind, Fields entry, bool isGame)
        {
            // Here an entry's other fields decide.
            if (kind is "characters" or "monsters" && entry["classes"] is object[])
            {
                entry = entry.With("level", Entries.StartingClass(entry).Level);
            }
            if (kind == "skills" && isGame && !entry.Has("type") && !Entries.IsPassive(entry))
            {
                entry = entry.With("type", "base");
            }
            return Filled(entry, Fields.Empty.With("record", Table.Record("kinds")[kind]));
        }

        /// <summary>A layout says where in a value there are records with defaults.</summary>
        private static object Filled(object value, object? where)
        {
            if (where is not Fields layout) return value;
            if (value is object[] list) return list.Select(member => Filled(member, layout["members"])).ToArray();
            if (value is not Fields fields) return value;
            var record = Table.Record("records").Record(layout.Text("record") ?? "");
            var missing = record.Record("defaults").Pairs.Where(pair => !fields.Has(pair.Key));
            var complete = fields.Pairs.Concat(missing).ToDictionary(pair => pair.Key, pair => pair.Value);
            return new Fields(complete)
                .Map((key, each) => Filled(each, record.Record("fields")[key] ?? layout["values"]));
        }
    }
}
