extends RefCounted
## One subject in one view.

const Shape := preload("../capture/shape.gd")
const Subject := preload("subject.gd")

var subject: Subject
var shape: Shape
## Of the slot table.
var row: int
var last_measured_msec: int = 0
## Whether its row is in the view's queue, and whether its node has news.
var queued: bool = false
var undescribed: bool = true

var _queue: Array[int]


## It adds its row to `queue` whenever it needs the view's attention.
func _init(marked: Subject, its_shape: Shape, queue: Array[int]) -> void:
	subject = marked
	shape = its_shape
	_queue = queue
	shape.stirred.connect(wake)
	subject.changed.connect(_on_changed)


func wake() -> void:
	if not queued:
		queued = true
		_queue.append(row)


func describe() -> void:
	undescribed = false
	subject.describe.call()
	shape.select(subject.mask, subject.all_meshes)


func _on_changed() -> void:
	undescribed = true
	wake()
