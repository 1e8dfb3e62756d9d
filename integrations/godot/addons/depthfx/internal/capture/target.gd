@tool
extends "../owned.gd"
## A viewport that renders only in the frames in which it is asked to, and before `consumer` does.

var size: Vector2i
var texture: RID
## `size` is that of the 3D, which has this many pixels along one of the texture.
var scale: float = 1.0


func _init(consumer: RID) -> void:
	super(RenderingServer.viewport_create())
	texture = RenderingServer.viewport_get_texture(rid)
	RenderingServer.viewport_set_update_mode(rid, RenderingServer.VIEWPORT_UPDATE_DISABLED)
	RenderingServer.viewport_set_parent_viewport(rid, consumer)
	RenderingServer.viewport_set_active(rid, true)
	resize(Vector2i(8, 8))


func resize(new_size: Vector2i) -> void:
	if new_size != size:
		size = new_size
		RenderingServer.viewport_set_size(rid, int(size.x / scale), int(size.y / scale))


func render() -> void:
	RenderingServer.viewport_set_update_mode(rid, RenderingServer.VIEWPORT_UPDATE_ONCE)
