@tool
extends RefCounted
## The pictures that shape a layer: the heights of ground that a shader displaces, and shares of the depth.

const Field := preload("field.gd")

const TILTED: String = "depthfx: a height map must lie level. It may be moved, scaled and turned about Y."
const UNREADABLE: String = "depthfx: a ground's map needs at least 2 by 2 samples that a script can read."

## Round the ground that the heights give, in the field's own coordinates.
var bounds: AABB

var _field: Field
var _heights: Source = Source.new()
var _shares: Source = Source.new()
var _texture: ImageTexture
## From a column, a value and a row to the field's own coordinates.
var _to_field: Transform3D


## One map, and where the field last had it.
class Source:
	var map: Resource
	var placed: Transform3D
	var stale: bool = false

	## True if it must be read again.
	func follow(new_map: Resource, new_place: Transform3D) -> bool:
		if new_map != map:
			if map:
				map.changed.disconnect(refresh)
			map = new_map
			if map:
				map.changed.connect(refresh)
		elif not stale and (not map or new_place.is_equal_approx(placed)):
			return false
		stale = false
		placed = new_place
		return true

	func refresh() -> void:
		stale = true

	## Its red channel as floats, or null.
	func read() -> Image:
		var shape: HeightMapShape3D = map as HeightMapShape3D
		var image: Image = (map as Texture2D).get_image() if map is Texture2D else map as Image
		if shape:
			var data: PackedByteArray = shape.map_data.to_byte_array()
			image = Image.create_from_data(shape.map_width, shape.map_depth, false, Image.FORMAT_RF, data)
		if not image or image.get_width() < 2 or image.get_height() < 2:
			# A noise texture is still being made, and tells when it is done.
			if map and not (map is Texture2D and not image):
				push_error(UNREADABLE)
			return null
		image = image.duplicate()
		image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RF)
		return image

	## A shape's samples lie one unit apart, and a picture fills a unit square; both round the origin.
	func to_field(size: Vector2i) -> Transform3D:
		var step: Vector3 = Vector3.ONE if map is HeightMapShape3D else Vector3(1.0 / size.x, 1, 1.0 / size.y)
		return placed.scaled_local(step).translated_local(Vector3(1 - size.x, 0, 1 - size.y) / 2.0)


func _init(field: Field) -> void:
	_field = field


## Reads both again.
func refresh() -> void:
	_heights.refresh()
	_shares.refresh()


func has_heights() -> bool:
	return _texture != null


## `placed` is in the field's own coordinates. True if the heights have changed.
func follow_heights(map: Resource, placed: Transform3D) -> bool:
	if not _heights.follow(map, placed):
		return false
	var image: Image = _heights.read()
	if image and absf(placed.basis.x.normalized().y) + absf(placed.basis.z.normalized().y) > 1e-3:
		push_error(TILTED)
		image = null
	_texture = null
	if not image:
		_field.set_heights(PackedByteArray(), 0, placed, 0.0)
		return true
	var size: Vector2i = image.get_size()
	var border: float = 0.0 if map is HeightMapShape3D else 0.5
	_to_field = _heights.to_field(size)
	var span: Vector2 = _field.set_heights(image.get_data(), size.x, _to_field, border)
	bounds = _to_field * AABB(Vector3(-0.5, span.x, -0.5), Vector3(size.x, span.y - span.x, size.y))
	# As bytes, which no renderer rounds.
	_texture = ImageTexture.create_from_image(
		Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, image.get_data())
	)
	return true


func follow_shares(map: Resource, placed: Transform3D) -> void:
	if not _shares.follow(map, placed):
		return
	var image: Image = _shares.read()
	if image:
		_field.set_shares(image.get_data(), image.get_width(), _shares.to_field(image.get_size()))
	else:
		_field.set_shares(PackedByteArray(), 0, placed)


## For heights.gdshaderinc.
func get_uniforms() -> Dictionary[StringName, Variant]:
	var to_world: Transform3D = _field.pose * _to_field
	var usable: bool = has_heights() and to_world.basis.determinant() != 0.0
	return {
		&"dfx_has_heights": usable,
		&"dfx_heights": _texture,
		&"dfx_from_heights": to_world,
		&"dfx_to_heights": to_world.affine_inverse() if usable else to_world,
	}
