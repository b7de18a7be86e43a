(comment) @comment

(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name
  body: (_)? @body) @method
(type_spec type: (interface_type (method_elem name: (_) @name) @method))

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type

(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @super))))
(type_spec type: (interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @super .)))

(source_file
  (var_declaration [
    (var_spec name: (_) @name value: (expression_list . (func_literal body: (_) @body) .)) @function
    (var_spec_list (var_spec name: (_) @name value: (expression_list . (func_literal body: (_) @body) .)) @function)
  ]))
(const_spec (identifier) @name) @constant
(var_spec (identifier) @name) @variable

(type_declaration . (_) @wrapped) @wrapper
(const_declaration . (_) @wrapped) @wrapper
(var_declaration . (_) @wrapped) @wrapper
