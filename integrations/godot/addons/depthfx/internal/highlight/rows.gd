@tool
extends RefCounted
## The atlas of a view, and the pass that finds distances along its rows: a compute shader, or on
## Compatibility a canvas.

const Atlas := preload("../capture/atlas.gd")
const Canvas := preload("../capture/canvas.gd")
const ComputePass := preload("compute_pass.gd")
const Constants := preload("../generated/addon_constants.gd")
const Program := preload("program.gd")
const StorageImage := preload("storage_image.gd")
const Target := preload("../capture/target.gd")

var atlas: Atlas
## What the shaders read, by its name there and in the order of the compute shaders' bindings.
var textures: Dictionary[StringName, RID]

var _pass: ComputePass
var _images: Array[StorageImage] = []
var _target: Target
var _canvas: Canvas


## It is done before the viewport `consumer` is drawn.
func _init(consumer: RID, slots: RID, styles: RID) -> void:
	textures = {&"slots": slots, &"styles": styles}
	if Program.is_available():
		_pass = ComputePass.new(preload("rows_in_compute.gdshaderinc"))
		_pass.effect_callback_type = CompositorEffect.EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
		_pass.pick = _color_of
		_pass.read = [slots, styles]
		_images = [StorageImage.new(), StorageImage.new()]
		atlas = Atlas.new(consumer)
		atlas.hand_to(_pass)
		textures[&"atlas"] = _images[0].texture.get_rid()
		textures[&"rows"] = _images[1].texture.get_rid()
	else:
		_target = Target.new(consumer)
		RenderingServer.viewport_set_disable_3d(_target.rid, true)
		RenderingServer.viewport_set_transparent_background(_target.rid, true)
		_canvas = Canvas.new(_target.rid, preload("rows_on_canvas.gdshader"))
		atlas = Atlas.new(_target.rid)
		textures[&"atlas"] = atlas.texture
		textures[&"rows"] = _target.texture
		lend_textures(_canvas.material)


func lend_textures(material: ShaderMaterial) -> void:
	for key: StringName in textures:
		material.set_shader_parameter(key, textures[key])


## False if it needs no list of cells.
func clear_cells() -> bool:
	if _canvas:
		_canvas.clear()
	return _canvas != null


func add_cell(cell: Rect2i, row: int) -> void:
	if _canvas:
		# The slot's number rides in alpha, which no colour space changes.
		_canvas.add(cell, Color(1, 1, 1, 0.5 + 0.5 * (row + 1) / Constants.SLOT_CAPACITY))


## In each frame in which the atlas captures.
func render(slot_count: int) -> void:
	if _target:
		_target.resize(atlas.size)
		_target.render()
		return
	_images[0].resize(atlas.size)
	_images[1].resize(atlas.size)
	_pass.written = [_images[0].rid, _images[1].rid]
	_pass.constants = PackedInt32Array([0, 0, 0, slot_count]).to_byte_array()
	_pass.pixels = atlas.size


static func _color_of(buffers: RenderSceneBuffersRD) -> RID:
	return buffers.get_color_layer(0)
