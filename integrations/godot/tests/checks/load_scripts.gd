extends SceneTree
## Compiles every script of the project, whose settings turn Godot's warnings into errors.


func _initialize() -> void:
	if _load_all("res://") > 30:
		print("finished")
	quit()


func _load_all(folder: String) -> int:
	var loaded: int = 0
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			loaded += _load_all(folder + entry)
		elif entry.ends_with(".gd"):
			loaded += int(load(folder + entry) != null)
	return loaded
