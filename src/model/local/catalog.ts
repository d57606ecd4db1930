export interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

export interface PinnedModel {
  /** Also the name of its file in the models folder, so new pins need a new name. */
  name: string;
  repo: string;
  /** A GGUF file, or safetensors to convert. */
  weights: PinnedFile;
  /** What converting safetensors needs besides the weights. */
  sources?: { config: PinnedFile; tokenizer: PinnedFile; tokenizerConfig?: PinnedFile };
}

const pin = (name: string, bytes: number, sha256: string): PinnedFile => ({ name, bytes, sha256 });

export const qwen4B: PinnedModel = {
  name: 'Qwen3-4B-Instruct-2507',
  repo: 'unsloth/Qwen3-4B-Instruct-2507-GGUF',
  weights: pin(
    'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
    2_497_281_120,
    '3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597',
  ),
};

export const qwen1_7B: PinnedModel = {
  name: 'Qwen3-1.7B',
  repo: 'unsloth/Qwen3-1.7B-GGUF',
  weights: pin(
    'Qwen3-1.7B-Q4_K_M.gguf',
    1_107_409_472,
    'b139949c5bd74937ad8ed8c8cf3d9ffb1e99c866c823204dc42c0d91fa181897',
  ),
};

const smolTokenizer = {
  tokenizer: pin(
    'tokenizer.json',
    2_104_556,
    '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
  ),
  tokenizerConfig: pin(
    'tokenizer_config.json',
    3764,
    '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
  ),
};

export const smol1_7B: PinnedModel = {
  name: 'SmolLM2-1.7B-Instruct',
  repo: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
  weights: pin(
    'model.safetensors',
    3_422_777_952,
    'f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8',
  ),
  sources: {
    config: pin('config.json', 908, '994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea'),
    ...smolTokenizer,
  },
};

export const smol360M: PinnedModel = {
  name: 'SmolLM2-360M-Instruct',
  repo: 'HuggingFaceTB/SmolLM2-360M-Instruct',
  weights: pin(
    'model.safetensors',
    723_674_912,
    'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e',
  ),
  sources: {
    config: pin('config.json', 846, '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee'),
    ...smolTokenizer,
  },
};

export const e5Small: PinnedModel = {
  name: 'e5-small-v2',
  repo: 'intfloat/e5-small-v2',
  weights: pin(
    'model.safetensors',
    133_466_304,
    '45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1',
  ),
  sources: {
    config: pin('config.json', 615, '5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f'),
    tokenizer: pin(
      'tokenizer.json',
      711_396,
      'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    ),
  },
};

export const miniLm: PinnedModel = {
  name: 'all-MiniLM-L6-v2',
  repo: 'sentence-transformers/all-MiniLM-L6-v2',
  weights: pin(
    'model.safetensors',
    90_868_376,
    '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
  ),
  sources: {
    config: pin('config.json', 612, '953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41'),
    tokenizer: pin(
      'tokenizer.json',
      466_247,
      'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
    ),
  },
};
