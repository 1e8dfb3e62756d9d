extends RefCounted
## What a highlight node asks for.

## The node emits it; `describe` then has news.
@warning_ignore("unused_signal")
signal changed

var root: Node
## Asks the node to bring the fields below up to date.
var describe: Callable
var viewport: Viewport
## The user chose that viewport, and wants no other.
var chosen: bool
var style: DepthFXStyle
var color: Color
var opacity: float
var mask: int
var all_meshes: bool
var shown: bool
var measured: bool
var debug: bool

## Takes the share that is hidden.
var on_measured: Callable
var tree_depth: int


func _init(marked: Node, describe_call: Callable, measured_call: Callable) -> void:
	root = marked
	describe = describe_call
	on_measured = measured_call
	tree_depth = marked.get_path().get_name_count()
