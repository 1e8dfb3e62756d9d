extends RefCounted
## What a highlight node asks for, and what its view keeps for it.

const Shape := preload("../capture/shape.gd")

var root: Node
## Asks the node to bring the five fields below up to date.
var describe: Callable
var viewport: Viewport
var style: DepthFXStyle
var shown: bool
var measured: bool
var debug: bool

## Takes the share that is hidden.
var on_measured: Callable
var last_measured_msec: int = 0
var tree_depth: int
## Belongs to the atlas of the view with this instance id.
var shape: Shape
var view_id: int = 0


func _init(marked: Node, describe_call: Callable, measured_call: Callable) -> void:
	root = marked
	describe = describe_call
	on_measured = measured_call
	tree_depth = marked.get_path().get_name_count()
