title: Neural networks
summary: Build each layer in both directions, then an autograd engine, a training loop, recurrent networks and generative models.
position: 9
problems:
  - stable-softmax
  - gelu-activation
  - mlp-forward
  - dense-backward
  - softmax-backward
  - inverted-dropout
  - mlp-training
  - layer-norm-forward
  - batch-norm-forward
  - layer-norm-backward
  - batch-norm-backward
  - scalar-autograd
  - rnn-forward
  - lstm-forward
  - gru-step
  - backpropagation-through-time
  - vae-evidence-bound
  - diffusion-denoising-step
