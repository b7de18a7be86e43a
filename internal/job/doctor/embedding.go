package doctor

import (
	"context"
	"fmt"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
)

// checkEmbedding downloads nothing, and sends an endpoint one word.
func checkEmbedding(ctx context.Context, j *job.Job) HealthCheck {
	const name, remedy = "meaning", "run isolate-ls index --semantic"
	embedding := j.Embedding()
	switch embedding.State {
	case engine.EmbeddingOff:
		return HealthCheck{name, Healthy, "off: searches go by words alone", ""}
	case engine.EmbeddingFailed:
		return HealthCheck{name, Failed, embedding.Err.Error(), "correct embedding_model, or set it to off"}
	case engine.EmbeddingMissing:
		if j.Settings.EmbeddingModel != "" {
			return HealthCheck{name, Warned, embedding.Model + " has not been downloaded", remedy}
		}
		return HealthCheck{name, Healthy, fmt.Sprintf("searches go by words alone; isolate-ls index --semantic downloads a model of %d MB", (embedding.DownloadBytes+5e5)/1e6), ""}
	}
	where, err := j.TryEmbedding(ctx)
	if err != nil {
		return HealthCheck{name, Failed, err.Error(), "correct embedding_model, or set it to off"}
	}
	detail := embedding.Model + " " + where
	switch semantic, _ := j.Semantic(j.View); {
	case semantic == nil:
		return HealthCheck{name, Warned, detail + ", but this workspace has no vectors", remedy}
	case semantic.Covered < semantic.Total:
		return HealthCheck{name, Warned, fmt.Sprintf("%s, and %d of %d source files have vectors", detail, semantic.Covered, semantic.Total), remedy}
	}
	return HealthCheck{name, Healthy, detail + ", and every source file has its vectors", ""}
}
