@tool
extends RefCounted
## The text of shaders.

## A path may hold two slashes, which begin no comment there.
const COMMENTS_AND_INCLUDES: String = r'(?s)//[^\n]*|/\*.*?\*/|#\s*include\s*"([^"]*)"'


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
