@tool
class_name DepthFXExportList
extends ResourceFormatLoader
## Tells the editor which files the add-on needs. Nothing in a game has to use it.
##
## An export of selected scenes takes what they depend on, and Godot finds no dependencies in a script
## or a shader. It asks every loader that has a class name, though. This one loads nothing, and says
## that whatever mentions the add-on depends on this file, and this file on all the others.

const _CODE: PackedStringArray = ["gd", "gdshader", "gdshaderinc"]
const _NEEDED: PackedStringArray = ["gd", "gdshader", "gdshaderinc", "gdextension", "tres"]
## Among the editor's own caches: a digest of the list that those were made with.
const _STAMP: String = "depthfx_export_list"

var _own_path: String
var _folder: String


func _init() -> void:
	var script: Script = get_script()
	_own_path = script.resource_path
	_folder = _own_path.get_base_dir().get_base_dir()
	if Engine.is_editor_hint():
		_renew_cache()
		# The editor may be yet to start.
		_renew_cache.call_deferred()


func _get_recognized_extensions() -> PackedStringArray:
	return PackedStringArray()


func _recognize_path(path: String, _type: StringName) -> bool:
	return Engine.is_editor_hint() and path.get_extension() in _CODE


func _get_dependencies(path: String, _add_types: bool) -> PackedStringArray:
	if path != _own_path:
		return PackedStringArray([_own_path] if _uses_addon(path) else [])
	var needed: PackedStringArray = _list(_folder, _NEEDED)
	needed.erase(_own_path)
	return needed


static func _list(folder: String, extensions: PackedStringArray) -> PackedStringArray:
	var paths: PackedStringArray = []
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			paths.append_array(_list(folder.path_join(entry), extensions))
		elif entry.get_extension() in extensions:
			paths.append(folder.path_join(entry))
	return paths


func _uses_addon(path: String) -> bool:
	if path.begins_with(_folder + "/"):
		return not path.begins_with(_own_path.get_base_dir())
	var text: String = FileAccess.get_file_as_string(path)
	return text.contains("DepthFX") or text.contains(_folder)


## The editor notes each file's dependencies when it first sees the file, which is before it knows this loader.
func _renew_cache() -> void:
	# An exported game has no such class, so it cannot be named.
	var editor: Object = Engine.get_singleton(&"EditorInterface") if Engine.has_singleton(&"EditorInterface") else null
	var files: Object = editor.call(&"get_resource_filesystem") if editor else null
	if files and not files.is_connected(&"filesystem_changed", _renew_cache):
		files.connect(&"filesystem_changed", _renew_cache)
	if not files or not files.call(&"get_file_type", _own_path):
		return
	var paths: Object = editor.call(&"get_editor_paths")
	var stamp: String = str(paths.call(&"get_project_settings_dir")).path_join(_STAMP)
	var digest: String = str(_list(_folder, _NEEDED), FileAccess.get_modified_time(_own_path)).md5_text()
	if FileAccess.file_exists(stamp) and FileAccess.get_file_as_string(stamp) == digest:
		return
	FileAccess.open(stamp, FileAccess.WRITE).store_string(digest)
	# Godot adds a loader only after making it.
	var twin: ResourceFormatLoader = DepthFXExportList.new()
	ResourceLoader.add_resource_format_loader(twin)
	for path: String in _list("res://", _CODE):
		if path == _own_path or _uses_addon(path):
			files.call(&"update_file", path)
	ResourceLoader.remove_resource_format_loader(twin)
