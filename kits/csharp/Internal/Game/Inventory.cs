#nullable enable
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Counts and spends what a creature carries.</summary>
    internal static class Inventory
    {
        public static Num Count(Sheet sheet, string itemId) =>
            sheet.Fields.Rows("inventory").FirstOrDefault(stack => stack.Text("id") == itemId)?.Number("quantity") ?? 0;

        public static void SpendOne(Sheet sheet, string itemId)
        {
            var stacks = sheet.Fields.Rows("inventory")
                .Select(
                    stack => stack.Text("id") == itemId ? stack.With("quantity", stack.Number("quantity") - 1) : stack);
            sheet.Fields = sheet.Fields.With(
                "inventory", stacks.Where(stack => stack.Number("quantity") > 0).ToArray<object>());
        }
    }
}
