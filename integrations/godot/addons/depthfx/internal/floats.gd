@tool
extends RefCounted
## Images of exact numbers, which floats.gdshaderinc reads. Without OES_texture_float_linear,
## Compatibility would round a float image to halves, so there each number is a texel of bytes.


## `bytes` has four floats for each of `size` texels.
static func image(size: Vector2i, bytes: PackedByteArray) -> Image:
	if RenderingServer.get_rendering_device():
		return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAF, bytes)
	return Image.create_from_data(4 * size.x, size.y, false, Image.FORMAT_RGBA8, bytes)
