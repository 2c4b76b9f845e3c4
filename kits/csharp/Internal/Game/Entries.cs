#nullable enable
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>What follows from an entry's own fields.</summary>
    internal static class Entries
    {
        /// <summary>The class and the level that a character or a monster starts with.</summary>
        public static (string? Id, Num Level) StartingClass(Fields creature)
        {
            var classes = creature.Rows("classes").ToList();
            var current = classes.Find(each => each.Flag("isCurrent") == true) ?? classes.FirstOrDefault();
            var level = creature.Number("level") ?? current?.Number("level") ?? 1;
            return (creature.Text("class") ?? current?.Text("id"), level);
        }

        /// <summary>A skill that has effects or a cost, and no type, is one to use.</summary>
        public static bool IsPassive(Fields skill) =>
            skill.Has("type") ? skill.Text("type") == "passive" : !skill.Has("effects") && !skill.Has("cost");
    }
}
