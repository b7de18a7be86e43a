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

; A field counts when it holds a function, or what a call makes of one.
(field_declaration declarator: (variable_declarator name: (_) @name value: (lambda_expression body: (_) @body))) @method
(field_declaration (modifiers "static" "final") declarator: (variable_declarator name: (_) @name)) @constant
(field_declaration (modifiers "static") declarator: (variable_declarator name: (_) @name)) @variable
(field_declaration declarator: (variable_declarator name: (_) @name value: (method_invocation arguments: (argument_list (lambda_expression))))) @variable
(enum_constant name: (_) @name body: (_) @body) @constant
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
