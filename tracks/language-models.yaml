title: Language models
summary: Go from counting words to a whole transformer block, then decode from it, tune it and shrink it.
position: 11
problems:
  - tf-idf
  - bm25
  - ngram-next-token
  - kneser-ney
  - perplexity
  - bleu
  - bpe-training
  - bpe-encoding
  - sinusoidal-positions
  - rms-norm
  - causal-attention
  - multi-head-attention
  - rotary-embeddings
  - attention-backward
  - transformer-block
  - top-k-top-p
  - beam-search
  - kv-cache
  - grouped-query-attention
  - online-softmax
  - speculative-decoding
  - lora-gradients
  - absmax-quantisation
  - expert-routing
