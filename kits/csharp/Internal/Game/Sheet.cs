#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>
    /// One creature's stats. Only base values are stored, and each value in play is worked out from what is active.
    /// A sheet changes only while one call is making it. After that it is a Creature's, and changes go to a draft.
    /// </summary>
    internal sealed class Sheet : IHasStats
    {
        private static readonly object Zero = (Num)0;

        public readonly Content Content;
        public readonly Declarations Declared;
        public readonly string Name;

        // For each declared attribute: the base that it has of its own, what has been added to a default or a formula,
        // and its value in play until something changes.
        private object?[] stored;
        private Num[] gains;
        private object?[] values;

        private string[] reading = Array.Empty<string>(); // The other paths whose values are being worked out.
        private int depth;
        private bool isBare, isLevelling, wasDown;

        public Sheet(Content content, Rng rng, string name, Fields fields)
        {
            (Content, Declared, Rng, Name, Fields) = (content, content.Declared, rng, name, fields);
            stored = Array.ConvertAll(Declared.Attributes, attribute => fields.Record("attributes")[attribute.Id]);
            (gains, values) = (new Num[stored.Length], new object?[stored.Length]);
        }

        /// <summary>For what a change sets off, such as the dice of a passive skill that it teaches.</summary>
        public Rng Rng { get; private set; }

        /// <summary>The creature as plain data.</summary>
        public Fields Fields { get; set; }

        /// <summary>The weapon in hand, if there is one, and what an attack does.</summary>
        public (string? Id, Use[] Uses) Weapon { get; set; }

        public ActiveEffects Effects { get; set; } = ActiveEffects.None;

        public string[] ClassSkills { get; set; } = Array.Empty<string>();

        /// <summary>Whether anything that is active reads other stats.</summary>
        public bool HasFollowers { get; set; }

        public bool IsDown => !(stored[Declared.Health.Index] is Num health && health > 0);

        /// <summary>A copy to change.</summary>
        public Sheet Draft(Rng rng)
        {
            var copy = (Sheet)MemberwiseClone();
            (copy.Rng, copy.stored, copy.values) = (rng, (object?[])stored.Clone(), (object?[])values.Clone());
            return copy;
        }

        /// <summary>
        /// While a stat is being worked out it reads as 0, in case modifiers bound two by each other.
        /// </summary>
        public object? ValueAt(string path)
        {
            if (Declared[path] is not { } attribute) return UndeclaredValue(path);
            object? value = values[attribute.Index];
            if (value != null) return value;
            values[attribute.Index] = Zero;
            try
            {
                return value = AttributeValue(attribute);
            }
            finally
            {
                values[attribute.Index] = value;
            }
        }

        /// <summary>The value without equipment or bonuses.</summary>
        public object Base(string path) =>
            Declared[path] is { } attribute ? AttributeBase(attribute)
            : UndeclaredBase(path.Split('/')) ?? (Stats.IsSkill(path) ? Zero : throw new PathException(path));

        /// <summary>Bounds hold here too, but a base that is past them already may stay there.</summary>
        public void SetBase(string path, object value, bool revives = false)
        {
            var attribute = Declared[path];
            if (attribute == Declared.Health && wasDown && !revives) return;
            if (path == "level") value = Numbers.Max(0, Values.Numeric(value, path).Truncate());
            Changing(() =>
            {
                if (attribute != null) Store(attribute, value);
                else Fields = Values.Replaced(Fields, path, value);
            });
        }

        /// <summary>Raises or lowers a base, as damage and healing do.</summary>
        public void Add(string path, Num amount)
        {
            if (Declared[path] is { IsPool: true } pool && depth == 0 && !HasFollowers
                && !Declared.Inputs.Contains(path))
            {
                // No other stat follows this one, so the rest of Changing can be spared.
                var value = ((Num)stored[pool.Index]! + amount).Snap();
                stored[pool.Index] = values[pool.Index] = value.Clamp(pool.Low, Most(pool));
            }
            else
            {
                Changing(() => SetBase(path, (Values.Numeric(Base(path), path) + amount).Snap(), revives: true));
                ValueAt(path); // As Python does. Where two stats bound each other, it matters which is read first.
            }
            wasDown = IsDown;
        }

        /// <summary>An attribute's upper bound.</summary>
        public Num Most(AttributeRule attribute) =>
            Numbers.Max(
                attribute.Low, attribute.HighPath == null ? attribute.High : ValueAt(attribute.HighPath) as Num? ?? 0);

        /// <summary>
        /// Gives a new creature's pool a value. True if it is to be filled, which it is unless it was given less.
        /// </summary>
        public bool StartPool(AttributeRule pool)
        {
            bool isGiven = stored[pool.Index] is Num || pool.Entry["default"] is Num || pool.Formula != null;
            stored[pool.Index] = stored[pool.Index] as Num?;
            var start = AttributeBase(pool) as Num? ?? 0;
            stored[pool.Index] = start;
            Num most = 0;
            Bare(() => most = Most(pool));
            return most < Numbers.Infinity && (!isGiven || start >= most);
        }

        /// <summary>
        /// Surrounds every change. Pools are clamped only at the end of the outermost, so a swap loses nothing.
        /// </summary>
        public void Changing(Action change)
        {
            depth++;
            try
            {
                change();
            }
            finally
            {
                Forget();
                if (depth == 1) FollowChanges();
                depth--;
            }
            if (depth == 0) wasDown = IsDown;
        }

        /// <summary>A level may raise a pool before its maximum.</summary>
        public void Levelling(Action change)
        {
            isLevelling = true;
            Changing(change);
            isLevelling = false;
        }

        /// <summary>Meanwhile, a stat is only its base and the equipment's own attributes.</summary>
        public void Bare(Action work)
        {
            bool outer = isBare;
            isBare = true;
            Forget();
            try
            {
                work();
            }
            finally
            {
                isBare = outer;
                Forget();
            }
        }

        /// <summary>
        /// Hides bonuses from a lasting change. A change to a pool is damage or healing, and so does see them.
        /// </summary>
        public void ForChangeTo(string path, Action work)
        {
            if (Declared[path] is { IsPool: true }) work();
            else Bare(work);
        }

        public void Start(ActiveEffect active) => Changing(() => Effects = Effects.Plus(active));

        /// <summary>False if nothing ended.</summary>
        public bool EndWhere(Func<ActiveEffect, bool> test)
        {
            if (!Effects.All.Any(test)) return false;
            Changing(() => Effects = new ActiveEffects(Effects.All.Where(active => !test(active))));
            return true;
        }

        /// <summary>The ids of its attributes or of its skills.</summary>
        public IEnumerable<string> NamesOf(string section) =>
            Fields.Record(section).Pairs.Keys.Union(
                section == "skills" ? ClassSkills : Declared.Attributes.Select(each => each.Id));

        private void Forget() => Array.Clear(values, 0, values.Length);

        /// <summary>Brings held effects and pools into line with the bases.</summary>
        private void FollowChanges()
        {
            while (Holdings.Follow(this)) Forget();
            Forget();
            foreach (var pool in Declared.Pools)
            {
                Num value = (Num)stored[pool.Index]!, most = Most(pool);
                if (value >= pool.Low && value <= most) continue;
                stored[pool.Index] = value.Clamp(pool.Low, most);
                Forget();
            }
            Forget();
        }

        private object? AttributeValue(AttributeRule attribute)
        {
            if (attribute.IsPool) return AttributeBase(attribute);
            object? value = WithBonuses(AttributeBase(attribute), attribute.Path);
            return value is Num number ? number.Snap().Clamp(attribute.Low, Most(attribute)) : value;
        }

        private object? UndeclaredValue(string path)
        {
            if (path == "level" && !Effects.Changes.Contains(path)) return Fields[path]; // Most formulas read it.
            string[] outer = reading;
            if (outer.Contains(path)) return Zero;
            reading = outer.Append(path).ToArray();
            try
            {
                return WithBonuses(UndeclaredBase(path.Split('/')), path);
            }
            finally
            {
                reading = outer;
            }
        }

        private object? WithBonuses(object? start, string path)
        {
            object? value = Stats.WithEquipment(start, Fields.Record("equipped").Pairs.Values, path.Split('/'));
            return isBare || !Effects.Changes.Contains(path)
                ? value
                : Change.Combined(value ?? Zero, Effects.Changes[path], this);
        }

        private object AttributeBase(AttributeRule attribute)
        {
            if (stored[attribute.Index] is { } own) return own;
            object value = attribute.Formula is { } formula
                ? AmountOrZero(formula)
                : attribute.Entry["default"] ?? Zero;
            if (value is false or "") value = Zero;
            return value is Num number ? (number + gains[attribute.Index]).Snap() : value;
        }

        private object? UndeclaredBase(string[] steps)
        {
            if (steps.Length == 1 && steps[0] is "attributes" or "skills") return NamesOf(steps[0]).ToArray<object>();
            return Values.Find(Fields, steps)
                ?? (steps[0] == "skills" && ClassSkills.Contains(steps.Last()) ? (Num?)1 : null);
        }

        private void Store(AttributeRule attribute, object value)
        {
            int index = attribute.Index;
            if (attribute.IsPool) Values.Numeric(value, attribute.Path);
            if (AttributeBase(attribute) is not Num old || value is not Num wanted)
            {
                stored[index] = value;
                return;
            }
            Num low = attribute.Low, high = Most(attribute);
            if (isLevelling && attribute.IsPool)
            {
                (low, high) = (attribute == Declared.Health ? Numbers.Min(old, 1) : low, Numbers.Infinity);
            }
            var bounded = wanted.Clamp(Numbers.Min(low, old), Numbers.Max(high, old));
            if (stored[index] != null)
            {
                stored[index] = bounded;
                return;
            }
            gains = (Num[])gains.Clone(); // Drafts share it.
            gains[index] = (gains[index] + bounded - old).Snap();
        }

        /// <summary>A stat always has a value, so one whose formula has no answer is 0.</summary>
        private Num AmountOrZero(Formula formula)
        {
            try
            {
                return new Scene(Content, Rng, this).Amount(formula, exact: true);
            }
            catch (LootsmithException)
            {
                return 0;
            }
        }
    }
}
