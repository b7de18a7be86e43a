[(line_comment) (multiline_comment)] @comment
(annotation) @attribute
[(lambda_literal) (object_literal)] @scope

(class_declaration "interface" (type_identifier) @name (class_body)? @body) @interface
(class_declaration (type_identifier) @name (enum_class_body) @body) @enum
(class_declaration (type_identifier) @name (class_body)? @body) @class
(object_declaration (type_identifier) @name (class_body)? @body) @class
(type_alias (type_identifier) @name) @type
(companion_object (type_identifier) @name (class_body)? @body) @class
(class_declaration (delegation_specifier) @super)
(object_declaration (delegation_specifier) @super)
(companion_object (type_identifier) (delegation_specifier) @super)

(function_declaration (user_type) @owner . (simple_identifier) @name (function_body)? @body) @function
(function_declaration (simple_identifier) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name "{" @body) @method

(property_declaration (modifiers (property_modifier)) (variable_declaration (simple_identifier) @name)) @constant
(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @variable)
(companion_object (class_body (property_declaration (variable_declaration (simple_identifier) @name)) @variable))
(object_declaration (class_body (property_declaration (variable_declaration (simple_identifier) @name)) @variable))

; A property counts when it holds a function, or what a call makes of one.
(class_body (property_declaration (variable_declaration (simple_identifier) @name) [(lambda_literal) (call_expression (call_suffix (annotated_lambda)))]) @variable)
