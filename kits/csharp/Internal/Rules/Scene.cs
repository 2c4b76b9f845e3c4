#nullable enable
using System;
using System.Linq;

namespace LootsmithKit.Internal
{
    /// <summary>Rolls formulas, filling in each variable from the stats of the user or the target.</summary>
    internal sealed class Scene
    {
        public readonly Content Content;
        public readonly Rng Rng;
        private readonly IHasStats user;
        private readonly IHasStats? target;
        private (string Name, Num Value, Scene? Outer) given;

        public Scene(Content content, Rng rng, IHasStats user, IHasStats? target = null) =>
            (Content, Rng, this.user, this.target) = (content, rng, user, target);

        /// <summary>For a scene between creatures.</summary>
        public Sheet User => (Sheet)user;

        /// <inheritdoc cref="User"/>
        public Sheet Target => (Sheet)target!;

        /// <summary>The same scene, with a value that takes the place of looking a name up.</summary>
        public Scene Giving(string name, Num value) => new(Content, Rng, user, target) { given = (name, value, this) };

        /// <summary>With exact, a division keeps its fraction. A plain number has no roll.</summary>
        public Num Roll(Formula formula, bool exact, out Roll? roll)
        {
            roll = null;
            if (formula.Written is Num number) return number;
            var expression = formula.Parsed(exact);
            var values = new Num?[expression.Names.Length];
            for (int i = 0; i < values.Length; i++) values[i] = Value(expression.Names[i], expression.Text);
            roll = new Roller(expression, Rng, values).Run();
            return roll.Total;
        }

        public Num Amount(Formula formula, bool exact = false) => Roll(formula, exact, out _);

        /// <summary>The range of a formula, with no dice thrown.</summary>
        public (Num Low, Num High)? Foresee(Formula formula)
        {
            if (formula.Written is Num number) return (number, number);
            var expression = formula.Parsed(false);
            var known = expression.Names
                .Where(name => name != Formula.Amount || Content.Variables.ContainsKey(name))
                .ToDictionary(name => name, name => (Num?)Value(name, expression.Text));
            return Estimate.Bounds(expression, name => known.TryGetValue(name, out var value) ? value : null);
        }

        /// <summary>What one name stands for. The formula is for the error.</summary>
        public Num Value(string name, string formula = "")
        {
            if (Given(name) is Num value) return value;
            string own = WithoutTarget(name);
            if (!Content.Variables.TryGetValue(own, out object? meaning))
            {
                int column = formula.IndexOf(name, StringComparison.Ordinal) + 1;
                throw new DiceException($"The variable {name} has no path.", formula, column);
            }
            var whose = own.Length == name.Length ? user : target ?? throw new PathException(name, "needs a target");
            return meaning is string path ? whose.ReadNumber(path) : (Num)meaning;
        }

        /// <summary>
        /// For a field that also takes a word. 2d6 and LVL are formulas, but frozen, DEAD and d are words.
        /// </summary>
        public bool IsFormula(string text)
        {
            string word = text.Trim(), name = WithoutTarget(word);
            bool isKnown = Content.Variables.ContainsKey(name) || Given(name) != null;
            return Formula.TryParse(text, false) is { } parsed
                && (isKnown || !(word.All(char.IsLetter) || parsed.Names.Contains(word)));
        }

        private static string WithoutTarget(string name) =>
            name.StartsWith(Variable.Target, StringComparison.Ordinal) ? name.Substring(Variable.Target.Length) : name;

        private Num? Given(string name) => given.Name == name ? given.Value : given.Outer?.Given(name);
    }
}
