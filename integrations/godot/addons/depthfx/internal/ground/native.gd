@tool
extends RefCounted
## The extension's object, and the work that waits for it. Presses are queued during a frame, and done
## on a worker thread while that frame is drawn. Every call from here waits for the thread first, and
## the order of all that changes the field is kept, so tracks do not depend on timing.
##
## Its class is never named in code, so that the add-on still loads where the extension does not.

const CLASS: StringName = &"DepthFXNativeField"
const NO_TASK: int = -1
## After this long the thread is waited for, so that work does not pile up.
const MOST_BUSY_MSEC: int = 500

## Only for the callables that are queued.
var object: RefCounted = ClassDB.instantiate(CLASS)
## A call has changed the field since the last `start`.
var touched: bool = true
## How long the thread took over the last work that it finished.
var last_usec: int = 0

var _queue: Array[Callable] = []
var _task: int = NO_TASK
var _started_msec: int
## The thread writes how long it took here.
var _usec: Array[int] = [0]


static func is_available() -> bool:
	return ClassDB.class_exists(CLASS)


static func bytes(result: Variant) -> PackedByteArray:
	return PackedByteArray() if result == null else result


static func numbers(result: Variant) -> PackedFloat64Array:
	return bytes(result).to_float64_array()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _task != NO_TASK:
		WorkerThreadPool.wait_for_task_completion(_task)


## For a method that changes nothing. It does not see what is still queued.
func ask(method: StringName, arguments: Array = []) -> Variant:
	wait()
	return object.callv(method, arguments)


## For any method. It comes after all that is queued.
func run(method: StringName, arguments: Array = []) -> Variant:
	flush()
	touched = true
	return object.callv(method, arguments)


## `work` may use `object`, and nothing that the main thread does.
func queue(work: Callable) -> void:
	_queue.append(work)


## Hands all that is queued to the thread.
func start() -> void:
	wait()
	_task = WorkerThreadPool.add_task(_do_timed.bind(_queue, _usec), true, "depthfx: ground")
	_started_msec = Time.get_ticks_msec()
	_queue = []
	touched = false


## Does all that is queued here and now.
func flush() -> void:
	wait()
	touched = touched or not _queue.is_empty()
	_do(_queue)
	_queue.clear()


## Whether a call would have to wait now, and had better be put off.
func is_busy() -> bool:
	var running: bool = _task != NO_TASK and not WorkerThreadPool.is_task_completed(_task)
	return running and Time.get_ticks_msec() - _started_msec < MOST_BUSY_MSEC


func wait() -> void:
	if _task != NO_TASK:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = NO_TASK
		last_usec = _usec[0]


static func _do(list: Array[Callable]) -> void:
	for work: Callable in list:
		work.call()


static func _do_timed(list: Array[Callable], usec: Array[int]) -> void:
	var start_usec: int = Time.get_ticks_usec()
	_do(list)
	usec[0] = Time.get_ticks_usec() - start_usec
