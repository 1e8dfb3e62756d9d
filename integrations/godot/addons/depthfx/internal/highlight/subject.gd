@tool
extends RefCounted
## What a highlight, a crowd or a blocker asks for.

## The node emits it; `describe` then has news.
@warning_ignore("unused_signal")
signal changed

const Members := preload("members.gd")

var root: Node
var tree_depth: int
## Asks the node to bring the fields from `viewport` on up to date.
var describe: Callable
## Is called now and then, if the node has anything to look out for that no signal tells of.
var inspect: Callable
## Takes the share that is hidden.
var on_measured: Callable
## It is drawn only to keep others from showing through it.
var blocks: bool = false
## Of a crowd.
var members: Members

var viewport: Viewport
## The user chose that viewport, and wants no other.
var chosen: bool
var style: DepthFXStyle
var color: Color = Color.TRANSPARENT
var opacity: float = 1.0
## Lies over its visible parts, whatever the style and the opacity.
var flash: Color = Color.TRANSPARENT
var mask: int = 0xFFFFF
var all_meshes: bool
## Of the root's MultiMesh; negative for all.
var instance: int = -1
var shown: bool
var measured: bool
var debug: bool


func _init(marked: Node, describe_call: Callable) -> void:
	root = marked
	describe = describe_call
	tree_depth = marked.get_path().get_name_count()


func has_cutout() -> bool:
	return style and style.cutout_radius > 0.0 and not members


## `wanted` is the node's choice of viewport, which may be null or freed.
func take_from(node: Node3D, wanted: Variant) -> void:
	chosen = is_instance_valid(wanted)
	viewport = wanted if chosen else node.get_viewport()
	shown = node.is_visible_in_tree()
