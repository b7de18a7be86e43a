package engine

// NamedModel returns the name of the model that jobs would ask, which is empty
// if none is named, or why that model cannot be used. It contacts nothing.
func (e *Engine) NamedModel() (string, error) {
	if e.modelError != nil || e.model == nil {
		return e.settings.Model, e.modelError
	}
	return e.model.Name(), nil
}
