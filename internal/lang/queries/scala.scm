[(comment) (block_comment)] @comment
(annotation) @attribute

(class_definition name: (_) @name body: (_)? @body) @class
(object_definition name: (_) @name body: (_)? @body) @class
(package_object name: (_) @name body: (_)? @body) @module
(trait_definition name: (_) @name body: (_)? @body) @interface
(enum_definition name: (_) @name body: (_)? @body) @enum
(given_definition name: (_) @name) @variable
(type_definition name: (_) @name) @type
(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @super)

(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @function

(compilation_unit (val_definition pattern: (identifier) @name) @constant)
(_ "object" body: (template_body (val_definition pattern: (identifier) @name) @constant))
(_ "object" body: (template_body (var_definition pattern: (identifier) @name) @variable))
