@tool
extends RefCounted
## The text of shaders.

## A path may hold two slashes, which begin no comment there.
const COMMENTS_AND_INCLUDES: String = r'(?s)//[^\n]*|/\*.*?\*/|#\s*include\s*"([^"]*)"'
const DECLARED: String = r"\b(?:float|u?int|bool|[iu]?vec\d|mat\d)\s+(?!dfx_|DFX_)(\w+)"


## Drops the comments and pastes in the includes, each once, as Godot does. `path` is that of `code`.
static func expand(code: String, path: String, seen: Dictionary[String, bool] = {}) -> String:
	var parts: PackedStringArray = []
	var done: int = 0
	for found: RegExMatch in RegEx.create_from_string(COMMENTS_AND_INCLUDES).search_all(code):
		parts.append(code.substr(done, found.get_start() - done))
		done = found.get_end()
		var file: String = found.get_string(1)
		if file.is_empty():
			continue
		file = (path.get_base_dir().path_join(file) if file.is_relative_path() else file).simplify_path()
		if not seen.has(file) and ResourceLoader.exists(file):
			seen[file] = true
			parts.append(expand((load(file) as ShaderInclude).code, file, seen))
	parts.append(code.substr(done))
	return " ".join(parts)


## Godot takes a local variable for a uniform of the same name, even one that is declared later.
static func with_own_names(code: String) -> String:
	var names: PackedStringArray = []
	for found: RegExMatch in RegEx.create_from_string(DECLARED).search_all(code):
		names.append(found.get_string(1))
	return RegEx.create_from_string(r"(?<![.\w])(%s)\b" % "|".join(names)).sub(code, "dfx_local_$1", true)


## Puts `step` at the end of a function, after its own body or in place of it. It defines
## DFX_HAS_ and the name of the function.
static func end_with(code: String, function: String, step: String, keeps_body: bool) -> String:
	var found: RegExMatch = RegEx.create_from_string(r"\bvoid\s+%s\s*\([^)]*\)\s*\{" % function).search(code)
	if not found:
		return code
	var depth: int = 1
	for brace: RegExMatch in RegEx.create_from_string("[{}]").search_all(code, found.get_end()):
		depth += 1 if brace.get_string() == "{" else -1
		if depth == 0:
			var before: String = code.left(brace.get_start() if keeps_body else found.get_end())
			return "%s\n#define DFX_HAS_%s\n%s%s" % [before, function, step, code.substr(brace.get_start())]
	return code
