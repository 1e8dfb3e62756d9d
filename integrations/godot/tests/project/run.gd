extends SceneTree
## Runs every test_ method of the suites, without and with MSAA, and prints a line for each.
##
##     godot --script run.gd -- [PATTERN FOR TESTS' NAMES] [FOLDER FOR ITS PICTURES]

const Log := preload("support/log.gd")
const Suite := preload("support/suite.gd")

## MSAA has no part in what these test.
const ONCE: Array[String] = [
	"brinks.gd", "cutouts.gd", "levels.gd", "library.gd", "styles.gd", "terrain.gd", "tracks.gd"
]

var _log: Log = Log.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	arguments.resize(2)
	var wanted: RegEx = RegEx.create_from_string(arguments[0] if arguments[0] else ".")
	for msaa: Viewport.MSAA in [Viewport.MSAA_DISABLED, Viewport.MSAA_4X]:
		for file: String in ResourceLoader.list_directory("res://suites"):
			var script: GDScript = load("res://suites/" + file)
			if msaa != Viewport.MSAA_DISABLED and file in ONCE:
				continue
			for method: Dictionary in script.get_script_method_list():
				var test: String = method["name"]
				var title: String = _title(file, test, msaa)
				if test.begins_with("test_") and wanted.search(title):
					await _run(script, test, msaa, title, arguments[1])
	OS.remove_logger(_log)
	print("finished")
	quit()


static func _title(file: String, test: String, msaa: Viewport.MSAA) -> String:
	var renderer: String = RenderingServer.get_current_rendering_method()
	var samples: String = "plain" if msaa == Viewport.MSAA_DISABLED else "msaa"
	return "-".join([renderer, samples, file.get_basename(), test.trim_prefix("test_")])


func _run(script: GDScript, test: String, msaa: Viewport.MSAA, title: String, folder: String) -> void:
	var suite: Suite = script.new()
	suite.msaa_3d = msaa
	suite.picture_path = folder.path_join(title) if folder else ""
	suite.engine_log = _log
	root.add_child(suite)
	await suite.call(test)
	var failures: Array[String] = suite.failures
	if suite.checks == 0:
		failures.append("it checked nothing")
	suite.free()
	await process_frame
	failures.append_array(_log.take())
	print("pass " + title if failures.is_empty() else "FAIL %s: %s" % [title, "; ".join(failures)])
