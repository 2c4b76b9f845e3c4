#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>A modifier, and its value as rolled.</summary>
    internal sealed class Change
    {
        public readonly Fields Modifier;
        public readonly string Path, Operation;
        public readonly object Value;

        public Change(Fields modifier, object value) =>
            (Modifier, Path, Operation, Value) =
                (modifier, modifier.Text("propertyKey")!, modifier.Text("operation")!, value);

        public bool ReadsStats => Modifier.Has("minProperty") || Modifier.Has("maxProperty") || Operation == "method";

        public static void CheckShape(Fields modifier)
        {
            if (modifier.Text("propertyKey") == null || modifier.Text("operation") is not string operation
                || !modifier.Has("value"))
            {
                throw new ModifierException(
                    $"A modifier needs propertyKey, operation and value, but is {Texts.Show(modifier)}.");
            }
            if (operation is not ("inc" or "dec" or "mul" or "div" or "inc_p" or "dec_p" or "set" or "method"))
            {
                throw new ModifierException(
                    $"{Texts.Quote(operation)} is not one of inc, dec, mul, div, inc_p, dec_p, set and method.");
            }
        }

        /// <summary>Rolls the modifiers whose conditions hold for the scene's target.</summary>
        public static IEnumerable<Change> Planned(IEnumerable<Fields> modifiers, Scene scene, bool exact)
        {
            bool Holds(Fields test) => Stats.Compare(
                scene.Target.Read(test.Text("propertyKey") ?? ""), test.Text("conditional"), test["value"]);
            foreach (var modifier in modifiers)
            {
                CheckShape(modifier);
                if (!modifier.Rows("conditions").All(Holds)) continue;
                var change = new Change(modifier, modifier["value"]!);
                yield return change.IsFormula(scene)
                    ? new Change(modifier, scene.Amount(Formula.Of(change.Value)!, exact))
                    : change;
            }
        }

        /// <summary>
        /// The changes, each tried on its base. One that has no answer throws here, and not each time a stat is read.
        /// </summary>
        public static Change[] Workable(IEnumerable<Change> planned, Sheet holder)
        {
            var changes = planned.ToArray();
            foreach (var change in changes) change.Applied(holder, holder.Base(change.Path));
            return changes;
        }

        /// <summary>Changes the bases in order, all or nothing.</summary>
        public static void Make(IEnumerable<Change> changes, Sheet holder) => holder.Changing(() =>
        {
            var done = new List<(string Path, object Before)>();
            try
            {
                foreach (var change in changes)
                {
                    holder.ForChangeTo(change.Path, () =>
                    {
                        object before = holder.Base(change.Path);
                        holder.SetBase(change.Path, change.Applied(holder, before));
                        done.Insert(0, (change.Path, before));
                    });
                }
            }
            catch (LootsmithException)
            {
                foreach (var (path, before) in done) holder.ForChangeTo(path, () => holder.SetBase(path, before));
                throw;
            }
        });

        /// <summary>
        /// (value + flat bonuses) x (1 + the percentages) x the multipliers, then the newest set, then the clamps.
        /// So the order in which they began does not matter.
        /// </summary>
        public static object Combined(object value, IEnumerable<Change> active, Sheet holder)
        {
            IEnumerable<Change> Having(string operation) => active.Where(change => change.Operation == operation);
            IEnumerable<Num> Operands(string operation) => Having(operation).Select(change => (Num)change.Value);
            double Total(string up, string down) =>
                Operands(up).Concat(Operands(down).Select(each => -each)).PreciseSum();
            Num Product(string operation) =>
                Operands(operation).OrderBy(each => each).Aggregate((Num)1, (a, b) => a * b);

            if (value is Num start)
            {
                var raised = (start + Total("inc", "dec")) * (1 + Total("inc_p", "dec_p") / 100);
                value = (raised * Product("mul") / Product("div")).Snap();
            }
            foreach (var change in Having("method")) value = change.Applied(holder, value);
            foreach (var change in Having("set")) value = change.Value;
            if (value is not Num number) return value;
            var low = active.Select(change => change.Clamped(holder, -Numbers.Infinity)).Aggregate(Numbers.Max);
            return number.Clamp(
                low, active.Select(change => change.Clamped(holder, Numbers.Infinity)).Aggregate(Numbers.Min));
        }

        /// <summary>What it makes of a value.</summary>
        private object Applied(Sheet holder, object current)
        {
            object result = Operation switch
            {
                "set" => Value,
                "method" => CallMethod(holder, current),
                _ => Calculate(Values.Numeric(current, Path)),
            };
            return result is Num number ? Clamped(holder, number) : result;
        }

        private Num Clamped(Sheet holder, Num value)
        {
            if (Modifier["minValue"] is Num low) value = Numbers.Max(value, low);
            if (Modifier["maxValue"] is Num high) value = Numbers.Min(value, high);
            if (Modifier["minProperty"] is string lowPath) value = Numbers.Max(value, holder.ReadNumber(lowPath));
            if (Modifier["maxProperty"] is string highPath) value = Numbers.Min(value, holder.ReadNumber(highPath));
            return value;
        }

        /// <summary>A set takes words too, so it rolls only what reads as a formula and replaces a number.</summary>
        private bool IsFormula(Scene scene) =>
            Value is string text && Operation != "method"
            && (Operation != "set" || (scene.Target.Base(Path) is Num && scene.IsFormula(text)));

        private Num Calculate(Num value)
        {
            Exception Fault(string problem) =>
                new ModifierException($"Applying {Operation} {Texts.Show(Value)} on '{Path}' {problem}.", true);
            if (Value is not Num operand) throw Fault("needs a number");
            if (Operation == "div" && operand == 0) throw Fault("divides by zero");
            try
            {
                var result = Operation switch
                {
                    "inc" => value + operand,
                    "dec" => value - operand,
                    "mul" => value * operand,
                    "div" => value / operand,
                    "inc_p" => value + (value * operand / 100).RoundHalfUp(),
                    _ => value - (value * operand / 100).RoundHalfUp(),
                };
                return double.IsFinite((double)result) ? result.Tidy() : throw new OverflowException();
            }
            catch (OverflowException)
            {
                throw Fault("gives too large a number");
            }
        }

        private object CallMethod(Sheet holder, object current) =>
            holder.Content.Methods.TryGetValue($"{Value}", out var method)
                ? Json.From(method(Values.Plain(current), path => Values.Plain(holder.Read(path))))
                : throw new ModifierException(
                    $"No method is registered as {Texts.Show(Value)}. Add it to the content's Methods.");
    }
}
