@tool
extends RefCounted
## Brings what a depth view renders in this frame to the CPU. Forward+ and Mobile deliver it a few
## frames later without waiting. Compatibility can only stall until the frame is drawn.

## In the order of the requests.
signal arrived(image: Image, note: Variant)

const Target := preload("target.gd")


static func stalls() -> bool:
	return RenderingServer.get_rendering_device() == null


## At most once a frame, before it is drawn, and for a view that outlives this object. `note` comes
## back with the image, and holds no object.
func request(view: Target, note: Variant) -> void:
	RenderingServer.frame_post_draw.connect(_read.bind(view.texture, view.size, note), CONNECT_ONE_SHOT)


func _read(texture: RID, size: Vector2i, note: Variant) -> void:
	if stalls():
		_deliver.call_deferred(RenderingServer.texture_2d_get(texture), note)
	else:
		var done: Callable = _on_bytes.bind(size, note)
		RenderingServer.call_on_render_thread(_download.bind(texture, done))


func _download(texture: RID, done: Callable) -> void:
	var on_device: RID = RenderingServer.texture_get_rd_texture(texture)
	RenderingServer.get_rendering_device().texture_get_data_async(on_device, 0, done)


func _on_bytes(bytes: PackedByteArray, size: Vector2i, note: Variant) -> void:
	var image: Image = Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAH, bytes)
	_deliver.call_deferred(image, note)


func _deliver(image: Image, note: Variant) -> void:
	arrived.emit(image, note)
