(comment) @comment
(attribute_group) @attribute

(namespace_definition name: (_) @name body: (_) @body) @module
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(trait_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum

(base_clause [(name) (qualified_name)] @super)
(class_interface_clause [(name) (qualified_name)] @super)
(use_declaration [(name) (qualified_name)] @super)

(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @method

(const_declaration (const_element . (name) @name)) @constant
(property_declaration (static_modifier) (property_element (variable_name (name) @name))) @variable
