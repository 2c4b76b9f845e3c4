#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace LootsmithKit.Internal
{
    /// <summary>Parses dice notation. A mistake throws a DiceException that has its column.</summary>
    internal sealed class Parser
    {
        private const string Gap = @"[\s\x1c-\x1f]*", Letter = @"[\p{L}\p{Nl}\p{No}_]", LetterOrDigit = @"\p{L}\p{N}_";

        private static readonly Regex Spaces = Pattern(Gap);
        private static readonly Regex Signs = Pattern("[+-]");
        private static readonly Regex Times = Pattern("[*/]");
        private static readonly Regex Number = Pattern(@"[0-9]*\.[0-9]+|[0-9]+");
        private static readonly Regex Function = Pattern(@"(?i)(min|max|abs|round|floor|ceil)[ \t-\r]*\(");
        private static readonly Regex AnySuffix =
            Pattern(
                @"(?i)-[ \t-\r]*(?<a>[hl])(?![a-z0-9_])|(?<a>[eo!])|(?<a>k[hl]?|d[hl]?|[hlrsg])[ \t-\r]*(?<n>[0-9]*)");
        private static readonly Regex Name = Pattern($@"(?:target\.)?[A-Z]_?[A-Z][A-Z0-9_]*(?![{LetterOrDigit}])");
        private static readonly Regex Target = Pattern(@"(?i)target\.");
        // Unless it opens as a die does.
        private static readonly Regex Word = Pattern($"(?![dD](?!{Letter}{Letter})){Letter}[{LetterOrDigit}]*");
        private static readonly Regex PlainDice = Pattern($"([0-9]*){Gap}[dD]{Gap}([0-9]+|%)?");
        private static readonly Regex CountedDice = Pattern($"()[dD]{Gap}([0-9]+|%)?");
        // Here a space ends the die.
        private static readonly Regex PoolDice = Pattern($"([0-9]*)[dD]([0-9]+|%)?{Gap},?");
        private static readonly Regex Label = Pattern($@"\[{Gap}({Letter}[{LetterOrDigit} \-]*)\]");

        private readonly string text;
        private readonly string[] letters;
        // The text with a stand-in for each surrogate pair, so that an index in it is a column.
        private readonly string flat;
        private readonly SortedSet<string> variables = new(StringComparer.Ordinal);
        private bool exact, hasDice;
        private int at;
        private Num dice;

        public Parser(string text, bool exact)
        {
            (this.text, this.exact) = (text, exact);
            letters = Texts.Letters(text).Take(Limits.Length + 1).ToArray();
            flat = string.Concat(letters.Select(letter => letter.Length == 1 ? letter[0] : StandIn(letter)));
        }

        public DiceExpression Parse()
        {
            if (flat.Length > Limits.Length)
            {
                throw Fault("A roll may be at most 1,000 characters long.", Limits.Length + 1);
            }
            var root = ReadSum(0);
            if (Peek() == ",") throw Fault("A comma has no meaning here. Write a decimal with a point, as in 1.5.");
            if (Peek() != "") throw Fault($"Expected + - * / or the end of the roll, but found {Texts.Quote(Peek())}.");
            var expression = new DiceExpression(text, root, variables.ToArray(), hasDice);
            Estimate.Bounds(expression, _ => null);
            return expression;
        }

        private static Regex Pattern(string source) => new($@"\G(?:{source})", RegexOptions.CultureInvariant);

        private static char StandIn(string pair) =>
            char.IsDigit(pair, 0) ? '\u0660' : char.IsLetter(pair, 0) || char.IsNumber(pair, 0) ? '\u00e9' : '?';

        /// <summary>Skips spaces, and gives the column of what comes next.</summary>
        private int Column() => (at += Spaces.Match(flat, at).Length) + 1;

        private string Peek() => Column() <= letters.Length ? letters[at] : "";

        private Match? Take(Regex wanted)
        {
            var match = wanted.Match(flat, Column() - 1);
            at += match.Length;
            return match.Success ? match : null;
        }

        private string Between(int start, int end)
        {
            static bool IsSpace(string letter) => Spaces.Match(letter).Length > 0;
            while (start < end && IsSpace(letters[start])) start++;
            while (start < end && IsSpace(letters[end - 1])) end--;
            return string.Join("", letters, start, end - start);
        }

        private DiceException Fault(string reason, int? column = null) => new(reason, text, column ?? Column());

        private int ReadSign() => Take(Signs)?.Value == "-" ? -1 : 1;

        private Sum ReadSum(int depth)
        {
            var addends = new List<(int, Node, string)>();
            do
            {
                int sign = ReadSign() * (addends.Count > 0 ? ReadSign() : 1); // A program may well write "1d6 + -2".
                int start = at;
                addends.Add((sign, ReadProduct(depth), Between(start, at)));
            }
            while (Peek() is "+" or "-");
            return new Sum(addends.ToArray());
        }

        private Node ReadProduct(int depth)
        {
            var first = ReadLabelled(depth);
            var factors = new List<Factor>();
            while (Take(Times) is Match symbol)
            {
                var node = ReadSign() > 0 ? ReadLabelled(depth) : new Sum((-1, ReadLabelled(depth), ""));
                factors.Add(new Factor(node, symbol.Index + 1, symbol.Value == "/", exact));
            }
            return factors.Count > 0 ? new Product(first, factors.ToArray()) : first;
        }

        private Node ReadLabelled(int depth)
        {
            var node = ReadAtom(depth);
            if (Peek() != "[") return node;
            var label = Take(Label) ?? throw Fault("A damage type is a word in square brackets, as in 2d6[fire].");
            return new Labelled(node, Between(label.Index + 1, at - 1).ToLowerInvariant());
        }

        private Node ReadAtom(int depth)
        {
            int column = Column();
            string first = Peek();
            var call = Take(Function);
            bool opens = first is "(" or "[";
            if ((call != null || opens) && depth >= Limits.Depth)
            {
                throw Fault($"Brackets may be at most {Limits.Depth} levels deep.");
            }
            if (call != null) return ReadCall(call.Groups[1].Value.ToLowerInvariant(), depth + 1, column);
            if (opens)
            {
                at++;
                return first == "(" ? ReadBracketed(depth + 1, column) : ReadMixedPool(column);
            }
            if (Take(Name) is Match name)
            {
                variables.Add(name.Value);
                return new Variable(name.Value, column);
            }
            RefuseWord(column);
            if (Take(PlainDice) is Match plain) return ReadPool(column, GroupOf(plain));
            if (Take(Number) is Match number) return new Constant(Decimals.Parse(number.Value));
            string found = first != "" ? $"found {Texts.Quote(first)}" : "the roll ends here";
            throw Fault($"Expected a number, dice such as 2d6, or a variable, but {found}.");
        }

        private void RefuseWord(int column)
        {
            if (Take(Target) != null)
            {
                throw Fault("A target's stat is 'target.' and a variable in capitals, such as target.LVL.", column);
            }
            if (Take(Word) == null) return;
            string word = Texts.Quote(Between(column - 1, at));
            throw Peek() == "("
                ? Fault($"{word} is not a function. Those are {Call.Names}.", column)
                : Fault($"{word} is not a roll. A variable is two or more capitals, such as LVL.", column);
        }

        private Node ReadBracketed(int depth, int column)
        {
            var inner = ReadSum(depth);
            Close(column);
            return Take(CountedDice) is Match one ? new Counted(inner, ReadPool(column, GroupOf(one))) : inner;
        }

        private Call ReadCall(string name, int depth, int column)
        {
            // To round a quotient that has been rounded down already is never what ceil(LVL/2) means.
            bool outer = exact;
            exact |= name is "round" or "floor" or "ceil";
            var operands = new List<Sum> { ReadSum(depth) };
            while (Peek() == ",")
            {
                at++;
                operands.Add(ReadSum(depth));
            }
            exact = outer;
            Close(column);
            var call = new Call(name, operands.ToArray());
            if (operands.Count > 1 == call.Chooses) return call;
            string takes = call.Chooses ? $"two or more numbers, as in {name}(1, LVL)" : "one number";
            throw Fault($"{name} takes {takes}.", column);
        }

        private void Close(int column)
        {
            if (Peek() != ")") throw Fault($"Expected ')' to close the bracket at column {column}.");
            at++;
        }

        private Pool ReadMixedPool(int column)
        {
            var groups = new List<(Num, Num)>();
            while (Take(PoolDice) is Match group) groups.Add(GroupOf(group));
            if (groups.Count == 0 || Peek() != "]")
            {
                throw Fault("A pool is plain dice in square brackets, as in [1d12 2d8]k2.");
            }
            at++;
            return ReadPool(column, groups.ToArray());
        }

        private (Num Count, Num Sides) GroupOf(Match match)
        {
            var (count, written) = (match.Groups[1].Value, match.Groups[2]);
            var sides = written.Value switch { "" => 6, "%" => 100, var digits => Decimals.Parse(digits) };
            if (sides == 0) throw Fault("A die needs at least 1 side.", written.Index + 1);
            return (count == "" ? 1 : Decimals.Parse(count), sides);
        }

        private Pool ReadPool(int column, params (Num Count, Num Sides)[] groups)
        {
            var suffixes = new List<Suffix>();
            Num? success = null, glitch = null;
            while (Take(AnySuffix) is Match match)
            {
                var (mark, digits, where) =
                    (match.Groups["a"].Value.ToLowerInvariant(), match.Groups["n"].Value, match.Index + 1);
                if (mark is "r" or "s" && digits == "")
                {
                    throw Fault($"'{mark}' needs a number after it, as in 5d6{mark}3.", where);
                }
                var number = digits == "" ? 1 : Decimals.Parse(digits);
                if (mark == "s" && success == null) success = number;
                else if (mark == "g" && glitch == null) glitch = number;
                else if ((success ?? glitch) != null)
                {
                    throw Fault("Counting with 's' or 'g' comes last, and each only once.", where);
                }
                else AddSuffix(suffixes, mark, number, groups.Min(group => group.Sides), where);
            }
            var pool = new Pool(groups, suffixes.ToArray(), success, glitch, column);
            hasDice = true;
            if (pool.Count > Limits.Dice || (dice += pool.DiceNeeded()) > Limits.Dice)
            {
                throw Fault(Limits.TooManyDice, column);
            }
            return pool;
        }

        private void AddSuffix(List<Suffix> suffixes, string mark, Num number, Num sides, int column)
        {
            if (suffixes.Count >= Limits.Suffixes)
            {
                throw Fault($"Dice may have at most {Limits.Suffixes} suffixes.", column);
            }
            var action = mark switch
            {
                "h" or "k" or "kh" => SuffixAction.Highest,
                "l" or "kl" => SuffixAction.Lowest,
                "d" or "dl" => SuffixAction.DropLowest,
                "dh" => SuffixAction.DropHighest,
                "r" => SuffixAction.Reroll,
                "o" => SuffixAction.Open,
                _ => SuffixAction.Explode,
            };
            var suffix = new Suffix(action, number);
            if (action == SuffixAction.Reroll && number > sides)
            {
                throw Fault($"This roll cannot end: a d{sides} is always lower than {number}.", column);
            }
            if (suffix.Explodes && sides == 1)
            {
                throw Fault("This roll cannot end: a die with 1 side explodes every time.", column);
            }
            if (suffix.Explodes && suffixes.Any(earlier => earlier.Explodes))
            {
                throw Fault("These dice explode already. Use only one of 'e', '!' and 'o'.", column);
            }
            suffixes.Add(suffix);
            if (action == SuffixAction.Open) suffixes.Add(new Suffix(SuffixAction.Highest, 1));
        }
    }
}
