(comment) @comment
(attribute_list) @attribute

(namespace_declaration name: (_) @name body: (_) @body) @module
(class_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name body: (_)? @body) @class
(struct_declaration name: (_) @name body: (_)? @body) @struct
(interface_declaration name: (_) @name body: (_)? @body) @interface
(enum_declaration name: (_) @name body: (_)? @body) @enum
(delegate_declaration name: (_) @name) @type
(base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @super)

(method_declaration name: (_) @name body: (_)? @body) @method
(constructor_declaration name: (_) @name body: (_)? @body) @method
(destructor_declaration name: (_) @name body: (_)? @body) @method
(operator_declaration operator: _ @name body: (_)? @body) @method
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @method
(local_function_statement name: (_) @name body: (_)? @body) @function
; A property counts when it has code.
(property_declaration name: (_) @name value: (arrow_expression_clause) @body) @method
(property_declaration name: (_) @name accessors: (accessor_list (accessor_declaration body: (_))) @body) @method

; A field counts when it holds a function, or what a call makes of one.
(field_declaration (variable_declaration (variable_declarator name: (_) @name (lambda_expression body: (_) @body)))) @method
(field_declaration (variable_declaration (variable_declarator name: (_) @name (invocation_expression (argument_list (argument (lambda_expression))))))) @variable
(field_declaration (modifier "const") (variable_declaration (variable_declarator name: (_) @name))) @constant
(field_declaration (modifier "static") (variable_declaration (variable_declarator name: (_) @name))) @variable
