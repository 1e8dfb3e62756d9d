extends Logger
## Collects Godot's errors and warnings, so that a test that causes one fails.

var _messages: Array[String] = []
var _mutex: Mutex = Mutex.new()


func take() -> Array[String]:
	_mutex.lock()
	var taken: Array[String] = _messages
	_messages = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	_mutex.lock()
	_messages.append(rationale if rationale else code)
	_mutex.unlock()
