@tool
extends "../owned.gd"
## A flat mesh that its shader places on the screen by UV: a full pass, drawn among the 3D.

const Lens := preload("lens.gd")

var material: ShaderMaterial = ShaderMaterial.new()

var _mesh: PlaneMesh
var _scenario: RID


static func grid(cells: Vector2i) -> PlaneMesh:
	var mesh: PlaneMesh = PlaneMesh.new()
	mesh.subdivide_width = cells.x - 1
	mesh.subdivide_depth = cells.y - 1
	return mesh


func _init(shader: Shader, cells: Vector2i = Vector2i.ONE) -> void:
	super(RenderingServer.instance_create())
	material.shader = shader
	material.render_priority = Material.RENDER_PRIORITY_MAX
	_mesh = grid(cells)
	_mesh.material = material
	RenderingServer.instance_set_base(rid, _mesh.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(
		rid, RenderingServer.SHADOW_CASTING_SETTING_OFF
	)
	RenderingServer.instance_geometry_set_flag(
		rid, RenderingServer.INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true
	)
	RenderingServer.instance_geometry_set_flag(
		rid, RenderingServer.INSTANCE_FLAG_USE_BAKED_LIGHT, false
	)


## For a scenario that only the add-on's own camera sees.
func fill(scenario: RID) -> void:
	RenderingServer.instance_set_scenario(rid, scenario)
	RenderingServer.instance_set_ignore_culling(rid, true)


## For the user's scenario: a speck just inside this window of the lens, which other cameras cull.
func place(scenario: RID, layers: int, lens: Lens, window: Rect2) -> void:
	if scenario != _scenario:
		_scenario = scenario
		RenderingServer.instance_set_scenario(rid, scenario)
	RenderingServer.instance_set_layer_mask(rid, layers)
	var depth: float = minf(lens.near * 2.0 + 0.1, (lens.near + lens.far) / 2.0)
	var across: Vector2 = lens.centre_of(window)
	across *= 1.0 if lens.orthogonal else depth / lens.near
	var facing: Basis = Basis(Vector3.RIGHT, PI / 2.0).scaled(Vector3.ONE * 0.05)
	var speck: Transform3D = Transform3D(facing, Vector3(across.x, across.y, -depth))
	RenderingServer.instance_set_transform(rid, lens.transform * speck)


func set_visible(visible: bool) -> void:
	RenderingServer.instance_set_visible(rid, visible)
