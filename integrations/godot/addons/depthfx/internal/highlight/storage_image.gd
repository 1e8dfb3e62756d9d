@tool
extends RefCounted
## An image of bytes that a compute shader writes, and any shader reads.

## The device's own; it changes with the size.
var rid: RID
var texture: Texture2DRD = Texture2DRD.new()

var _size: Vector2i


func _init() -> void:
	resize(Vector2i.ONE)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		texture.texture_rd_rid = RID()
		RenderingServer.get_rendering_device().free_rid(rid)


func resize(size: Vector2i) -> void:
	if size == _size:
		return
	var format: RDTextureFormat = RDTextureFormat.new()
	format.format = RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM
	format.add_shareable_format(RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM)
	format.add_shareable_format(RenderingDevice.DATA_FORMAT_R8G8B8A8_SRGB)
	format.width = size.x
	format.height = size.y
	format.usage_bits = RenderingDevice.TEXTURE_USAGE_STORAGE_BIT | RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	var old: RID = rid
	_size = size
	rid = RenderingServer.get_rendering_device().texture_create(format, RDTextureView.new())
	texture.texture_rd_rid = rid
	if old.is_valid():
		RenderingServer.get_rendering_device().free_rid(old)
