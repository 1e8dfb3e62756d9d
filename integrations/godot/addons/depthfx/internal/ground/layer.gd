@tool
extends "../owned.gd"
## Draws a field's layer over the mesh that it lies on, and keeps the field's base on that mesh.

const Field := preload("field.gd")
const LayerMesh := preload("layer_mesh.gd")
const Proxy := preload("../capture/proxy.gd")

const SHADER: Shader = preload("layer.gdshader")
const CHEAP_SHADER: Shader = preload("layer_cheap.gdshader")
## The layer is drawn this many cells thicker, so that a dent through all of it does not flicker.
const CLEARANCE: float = 0.15

## In the world, from the hard ground to the untouched top.
var bounds: AABB

var _field: Field
var _material: ShaderMaterial = ShaderMaterial.new()
var _mesh: ArrayMesh
var _faces: PackedVector3Array = []
var _source: Mesh
var _transform: Transform3D
var _stale: bool = true
## What the server was last told, so that an idle editor is not made to draw again and again.
var _told: Dictionary[StringName, Variant] = {}


func _init(field: Field) -> void:
	super(RenderingServer.instance_create())
	_field = field
	RenderingServer.instance_geometry_set_material_override(rid, _material.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(
		rid, RenderingServer.SHADOW_CASTING_SETTING_OFF
	)


func has_faces() -> bool:
	return not _faces.is_empty()


## True if the layer's shape had to be built anew.
func follow(parent: Node) -> bool:
	var ground: GeometryInstance3D = parent as GeometryInstance3D
	var source: Mesh = Proxy.mesh_of(parent)
	var transform: Transform3D = ground.global_transform if source else Transform3D.IDENTITY
	var reshaped: bool = _stale or source != _source or transform.basis != _transform.basis
	if reshaped:
		_build(source, transform.basis)
	if has_faces() and (reshaped or transform != _transform):
		_field.set_base(_faces, transform.origin)
		RenderingServer.instance_set_transform(rid, Transform3D(Basis.IDENTITY, transform.origin))
		bounds = Transform3D(Basis.IDENTITY, transform.origin) * _mesh.get_aabb()
	_transform = transform
	if source and _is_news(&"place", [ground.get_world_3d().scenario, ground.layers]):
		RenderingServer.instance_set_scenario(rid, ground.get_world_3d().scenario)
		RenderingServer.instance_set_layer_mask(rid, ground.layers)
	return reshaped


func set_shown(shown: bool) -> void:
	if _is_news(&"shown", shown):
		RenderingServer.instance_set_visible(rid, shown)


func set_look(color: Color, texture: Texture2D, texture_size: float, cheap: bool) -> void:
	if _is_news(&"cheap", cheap):
		_material.shader = CHEAP_SHADER if cheap else SHADER
	_set_uniform(&"layer_color", color)
	_set_uniform(&"layer_texture", texture)
	_set_uniform(&"layer_texture_size", maxf(texture_size, 1e-6))


## Tracks are sharpest round what this camera looks at. It may be null.
func draw(camera: Camera3D) -> void:
	var centre: Vector3 = _focus_of(camera.global_transform) if camera else bounds.get_center()
	_set_uniform(&"field_constants", _field.upload(centre))
	_set_uniform(&"field_origin", centre)
	_set_uniform(&"field_table", _field.table)
	_set_uniform(&"field_atlas", _field.atlas)


## Where the view's axis meets the ground, or for a level view a little way ahead.
func _focus_of(eye: Transform3D) -> Vector3:
	var ground_height: float = _field.query(eye.origin).get("height", bounds.get_center().y)
	var forward: Vector3 = -eye.basis.z.normalized()
	return eye.origin + forward * absf(eye.origin.y - ground_height) / maxf(-forward.y, 0.33)


func _build(source: Mesh, basis: Basis) -> void:
	if source != _source:
		if _source:
			_source.changed.disconnect(_on_mesh_changed)
		if source:
			source.changed.connect(_on_mesh_changed)
		_source = source
	_faces = LayerMesh.upward_faces(source, basis) if source else PackedVector3Array()
	var thickness: float = _field.depth + CLEARANCE * _field.cell_size
	_mesh = LayerMesh.build(_faces, thickness) if has_faces() else null
	RenderingServer.instance_set_base(rid, _mesh.get_rid() if _mesh else RID())
	_stale = false


func _on_mesh_changed() -> void:
	_stale = true


func _is_news(key: StringName, value: Variant) -> bool:
	var news: bool = not _told.has(key) or _told[key] != value
	_told[key] = value
	return news


func _set_uniform(key: StringName, value: Variant) -> void:
	if _is_news(key, value):
		_material.set_shader_parameter(key, value)
