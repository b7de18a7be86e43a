[(line_comment) (block_comment)] @comment
[(annotation) (marker_annotation)] @attribute
(object_creation_expression (class_body) @scope)

(class_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(annotation_type_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum

(superclass (_) @super)
(super_interfaces (type_list (_) @super))
(extends_interfaces (type_list (_) @super))

(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_) @body) @method
(compact_constructor_declaration name: (_) @name body: (_) @body) @method
(annotation_type_element_declaration name: (_) @name) @method

(field_declaration (modifiers "static" "final") declarator: (variable_declarator name: (_) @name)) @constant
(field_declaration (modifiers "static") declarator: (variable_declarator name: (_) @name)) @variable
(enum_constant name: (_) @name body: (_) @body) @constant
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
