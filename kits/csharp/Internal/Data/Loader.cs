#nullable enable
using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace LootsmithKit.Internal
{
    /// <summary>Reads the files of a build, after checking its format version and hashes.</summary>
    internal static class Loader
    {
        private const int FormatVersion = 1;
        private const string ManifestFile = "manifest.json";

        public static Content Load(Func<string, string> read, string language, bool allowErrors)
        {
            var manifest = RecordIn(ManifestFile, TextOf(ManifestFile, read));
            var (version, errors) = (manifest.Number("formatVersion"), manifest.Number("errors"));
            if (version > FormatVersion)
            {
                throw new BundleException(
                    $"The build has format version {version}, which is newer than this kit's ({FormatVersion}). " +
                    "Run 'lootsmith kit' again.");
            }
            if (version == null || errors == null || manifest["kinds"] is not Fields kinds) throw Damaged(ManifestFile);
            if (errors != 0 && !allowErrors)
            {
                throw new BundleException(
                    $"The build was made from content with errors ({errors} of them). " +
                    "Fix them, or load it with allowErrors.");
            }
            var languages = manifest.Record("languages");
            var bundles = kinds.Pairs.Keys.ToDictionary(kind => kind, kind => Verified("", kinds.Record(kind), read));
            var tags = Language.Fallbacks(language, languages.Pairs.Keys);
            return new Content(
                manifest, bundles, tags.Select(tag => Verified("locales/", languages.Record(tag), read)));
        }

        /// <summary>Only a file's name counts, so that a manifest cannot reach outside its folder.</summary>
        private static Fields Verified(string folder, Fields about, Func<string, string> read)
        {
            string file = folder + (about.Text("file") ?? throw Damaged(ManifestFile)).Split('/', '\\').Last();
            string text = TextOf(file, read).Replace("\r\n", "\n"); // Git changes line ends when core.autocrlf is set.
            using var sha = SHA256.Create();
            byte[] digest = sha.ComputeHash(Encoding.UTF8.GetBytes(text));
            if (string.Concat(digest.Select(part => $"{part:x2}")) != about.Text("sha256"))
            {
                throw new BundleException(
                    $"'{file}' is damaged or was edited: its hash is not the manifest's. Build again.");
            }
            return RecordIn(file, text);
        }

        private static string TextOf(string file, Func<string, string> read)
        {
            string? text;
            try
            {
                text = read(file);
            }
            catch (Exception error)
            {
                throw new BundleException($"Cannot read '{file}': {error.Message}", error);
            }
            // What engines and web servers give for a file that is not there.
            if (text is null or "") throw new BundleException($"Cannot read '{file}': It is missing or empty.");
            if (text.TrimStart().StartsWith('<'))
            {
                throw new BundleException($"Cannot read '{file}': A web page came in its place. Check the address.");
            }
            return text;
        }

        private static Fields RecordIn(string file, string text) => Json.Read(text) as Fields ?? throw Damaged(file);

        private static BundleException Damaged(string file) => new($"'{file}' is damaged. Build again.");
    }
}
